//! Iterative deepening over the moves of the root.

use std::cmp::Reverse;

use super::node::Query;
use super::score::{INFINITE, MAX_PLY, is_decisive, is_mate, publish, win_in};
use super::worker::{Node, Worker};
use super::{Analysis, Limits, Line};
use crate::position::{Board, Move};
use crate::variant::Bitboard;

struct RootMove {
    score: i32,
    line: Vec<Move>,
    nodes: u64,
}

impl<B: Bitboard> Worker<'_, B> {
    /// Searches ever deeper for the best `wanted` lines, and reports each finished iteration.
    pub fn deepen(
        &mut self,
        board: &Board<B>,
        limits: &Limits,
        wanted: usize,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let node = &Node {
            board,
            check_info: board.check_info(self.tables),
            ply: 0,
        };
        let mut roots = self.root_moves(node, &limits.only);
        let wanted = wanted.min(roots.len());
        let deepest = limits.depth.unwrap_or(u32::MAX).clamp(1, MAX_PLY as u32) as i32;
        // A lower level is meant to miss long mates.
        let solves =
            self.policy.probes_mates && !self.is_helper && self.shared.handicap.nodes.is_none();
        let mut finder = None;
        while wanted > 0 && self.depth < deepest {
            let (last_score, before) = (roots[0].score, self.nodes);
            for index in 0..wanted {
                self.aspiration(node, &mut roots[index..]);
            }
            if self.stopped {
                break;
            }
            roots[..wanted].sort_by_key(|root| Reverse(root.score));
            // Mate solver
            if solves
                && !is_decisive(roots[0].score)
                && let Some(line) =
                    self.prove_along(&mut finder, board, &roots[0].line, self.nodes - before)
                && let Some(index) = roots.iter().position(|root| root.line[0] == line[0])
            {
                (roots[index].score, roots[index].line) = (win_in(line.len()), line);
                roots[..=index].rotate_right(1);
            }
            self.depth += 1;
            report(&self.analysis(&roots[..wanted]));
            // Reductions can hide a shorter mate, so one counts as proved only well within the depth.
            let proved = |root: &RootMove| {
                is_mate(root.score) && 2 * (win_in(0) - root.score.abs()) + 4 <= self.depth
            };
            let forced = roots.len() == 1 && self.shared.timer.is_thrifty();
            // A move that took most of the effort has no rival; a falling score wants a longer look.
            let doubt = 100 - (roots[0].nodes * 100 / self.nodes.max(1)) as i32;
            let percent = 60 + doubt * 5 / 4 + (last_score - roots[0].score).clamp(0, 120) / 2;
            if forced
                || limits.soft_nodes.is_some_and(|nodes| self.nodes >= nodes)
                || roots[..wanted].iter().all(proved)
                || !(self.is_helper || self.shared.timer.may_deepen(percent as u32))
            {
                break;
            }
        }
        self.analysis(&roots[..wanted])
    }

    fn root_moves(&mut self, node: &Node<B>, only: &[Move]) -> Vec<RootMove> {
        let table_entry = self.shared.table.probe(node.board.state.key(), 0);
        let mut picker = self.picker(table_entry.and_then(|entry| entry.best));
        let context = &self.context(node);
        let mut moves: Vec<Move> =
            std::iter::from_fn(|| self.pick(&mut picker, node, Some(context))).collect();
        if moves.iter().any(|mv| only.contains(mv)) {
            moves.retain(|mv| only.contains(mv));
        }
        moves.sort_by_key(|&mv| self.policy.declines_for_nothing(self.tables, mv));
        // With thousands of moves, time may run out before the first iteration gets to a mate.
        let mut checks = Vec::new();
        node.board
            .checks(self.tables, &node.check_info, &mut checks);
        let mates = |mv: &Move| node.board.after(self.tables, *mv).is_mated(self.tables);
        let mate = checks.into_iter().find(mates);
        moves.sort_by_key(|&mv| Some(mv) != mate);
        self.frames[0].eval = self.static_eval(node, table_entry).1;
        self.path.compare_hands(&node.board.state, node.ply);
        let score = self.evaluate(node.board);
        moves
            .into_iter()
            .map(|mv| RootMove {
                score,
                line: vec![mv],
                nodes: 0,
            })
            .collect()
    }

    /// Brings the best of `roots` to the front, widening the window until its score lies inside.
    fn aspiration(&mut self, node: &Node<B>, roots: &mut [RootMove]) {
        let (depth, guess) = (self.depth + 1, roots[0].score);
        let mut width = if depth < self.parameters().aspiration_depth || is_decisive(guess) {
            2 * INFINITE
        } else {
            self.parameters().aspiration_width
        };
        let mut query = Query::window(
            (guess - width).max(-INFINITE),
            (guess + width).min(INFINITE),
            depth,
        );
        while !self.stopped {
            let score = self.search_root(node, roots, query);
            width = (width * 2).min(2 * INFINITE);
            if score <= query.alpha {
                (query.alpha, query.depth) = ((score - width).max(-INFINITE), depth);
            } else if score >= query.beta {
                (query.beta, query.depth) = (
                    (score + width).min(INFINITE),
                    (query.depth - 1).max(depth - 2),
                );
            } else {
                break;
            }
        }
    }

    fn search_root(&mut self, node: &Node<B>, roots: &mut [RootMove], mut query: Query) -> i32 {
        let (mut best, context) = (-INFINITE, &self.context(node));
        for index in 0..roots.len() {
            let (mv, before) = (roots[index].line[0], self.nodes);
            let candidate = self.candidate(node.board, context, mv, index as i32 + 1);
            let preference = self.shared.handicap.preference(mv);
            let (alpha, beta) = preference.window(query.alpha, query.beta);
            let score = preference.add(self.try_move(
                node,
                Query {
                    alpha,
                    beta,
                    ..query
                },
                candidate,
                candidate.root_reduction(self.parameters(), query.depth),
            ));
            if self.stopped {
                break;
            }
            roots[index].nodes += self.nodes - before;
            best = best.max(score);
            if score > query.alpha {
                self.extend_line(0, mv);
                roots[index].score = score;
                roots[index].line.clone_from(&self.frames[0].line);
                roots[..=index].rotate_right(1);
                if score >= query.beta {
                    break;
                }
                query.alpha = score;
            }
        }
        best
    }

    fn analysis(&self, roots: &[RootMove]) -> Analysis {
        Analysis {
            depth: self.depth as u32,
            nodes: self.total_nodes(),
            elapsed: self.shared.timer.elapsed(),
            lines: roots
                .iter()
                .map(|root| Line {
                    score: publish(
                        (self.shared.handicap.preference(root.line[0])).remove(root.score),
                    ),
                    moves: root.line.clone(),
                })
                .collect(),
        }
    }
}
