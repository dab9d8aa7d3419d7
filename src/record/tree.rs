//! The tree of a record's moves.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::ending::Ending;
use crate::definition::Square;
use crate::notation::Gesture;
use crate::position::{Move, Position};

/// What happens at one point of a record.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Start,
    /// A move. If it is a foul, only an ending follows.
    Play(Gesture),
    /// A null move.
    Pass,
    End(Ending),
}

impl Step {
    /// The square that 同 refers to next.
    pub fn square(&self) -> Option<Square> {
        match self {
            Step::Play(gesture) => Some(gesture.to),
            _ => None,
        }
    }

    /// Its move, if it is a legal one.
    pub fn legal(&self) -> Option<Move> {
        match self {
            Step::Play(gesture) => gesture.legal,
            _ => None,
        }
    }

    pub fn is_foul(&self) -> bool {
        matches!(self, Step::Play(gesture) if gesture.legal.is_none())
    }

    /// Whether it takes a turn.
    pub fn is_ply(&self) -> bool {
        matches!(self, Step::Play(_) | Step::Pass)
    }

    /// Plays the step. A foul leaves no legal position, so it changes nothing.
    pub fn apply(&self, position: &mut Position) {
        match self {
            Step::Play(Gesture {
                legal: Some(mv), ..
            }) => position.play_unchecked(*mv),
            Step::Pass => position
                .pass()
                .expect("a pass is checked before it joins a tree"),
            Step::Play(_) | Step::Start | Step::End(_) => {}
        }
    }
}

/// A node's place in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What an annotator or a clock added to a step.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// A comment that stands before the first move of a variation.
    pub preface: String,
    pub comment: String,
    /// PGN's numbered annotations: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
    pub bookmarks: Vec<String>,
    /// The time spent on this step.
    pub time: Option<Duration>,
}

impl Notes {
    /// The preface and the comment, for formats that have only one place for text.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.preface.lines().chain(self.comment.lines())
    }
}

/// Adds a line to a comment. Blank lines count only between others.
pub(crate) fn append_line(comment: &mut String, line: &str) {
    if !comment.is_empty() {
        comment.push('\n');
    }
    comment.extend(line.chars().filter(|&c| c != '\r'));
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub step: Step,
    pub notes: Notes,
    pub parent: NodeId,
    /// How many steps lead here from the start.
    pub depth: u32,
    /// The continuation.
    pub next: Option<NodeId>,
    /// The next variation that replaces this step.
    pub alternative: Option<NodeId>,
    /// The last of the steps that follow, so that adding one more takes no search.
    last_child: Option<NodeId>,
}

/// Nodes lie in one list, so that no depth of nesting needs recursion to build, copy or drop.
#[derive(Clone, Debug)]
pub(crate) struct Tree(Vec<Node>);

impl Tree {
    pub fn new() -> Tree {
        let mut tree = Tree(Vec::new());
        tree.create(NodeId::ROOT, 0, Step::Start);
        tree
    }

    fn create(&mut self, parent: NodeId, depth: u32, step: Step) -> NodeId {
        let notes = Notes::default();
        let (next, alternative, last_child) = (None, None, None);
        self.0.push(Node {
            step,
            notes,
            parent,
            depth,
            next,
            alternative,
            last_child,
        });
        NodeId(self.0.len() as u32 - 1)
    }

    /// Adds the continuation of `parent`, or a variation if it has one already.
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = self.create(parent, self[parent].depth + 1, step);
        match self[parent].last_child.replace(id) {
            Some(sibling) => self[sibling].alternative = Some(id),
            None => self[parent].next = Some(id),
        }
        id
    }

    /// Makes a step the continuation of `parent`, and adds it if it is not there. An ending that stood
    /// first gives up its place and its notes.
    pub fn lead_with(&mut self, parent: NodeId, step: Step) -> NodeId {
        let Some(first) = self[parent].next else {
            return self.add(parent, step);
        };
        let mut order: Vec<NodeId> = [first]
            .into_iter()
            .chain(self.alternatives(first))
            .collect();
        let chosen = match order.iter().find(|&&id| self[id].step == step) {
            Some(&known) if self[first].step.is_ply() || step.is_ply() => known,
            _ if !self[first].step.is_ply() => first,
            _ => self.add(parent, step.clone()),
        };
        self[chosen].step = step;
        order.retain(|&id| id != chosen);
        order.insert(0, chosen);
        for (index, &id) in order.iter().enumerate() {
            self[id].alternative = order.get(index + 1).copied();
        }
        (self[parent].next, self[parent].last_child) = (Some(chosen), order.last().copied());
        chosen
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.0.len() as u32).map(NodeId)
    }

    pub fn notes_mut(&mut self) -> impl Iterator<Item = &mut Notes> {
        self.0.iter_mut().map(|node| &mut node.notes)
    }

    /// The main line, from its first move to its ending.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(self[NodeId::ROOT].next, |&id| self[id].next)
    }

    /// The variations that replace a step.
    pub fn alternatives(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(self[id].alternative, |&id| self[id].alternative)
    }

    /// The square of the move before a step.
    pub fn square_before(&self, id: NodeId) -> Option<Square> {
        self[self[id].parent].step.square()
    }

    /// Visits every step with the position before it, each variation right after the step that it replaces.
    pub fn walk(&self, start: &Position, mut visit: impl FnMut(Visit<'_>)) {
        #[expect(clippy::large_enum_variant, reason = "most tasks are steps")]
        enum Task {
            /// A step, and whether it is the one that its alternatives replace.
            Step(NodeId, Position, bool),
            Open,
            Close,
        }
        let first = self[NodeId::ROOT]
            .next
            .map(|id| Task::Step(id, start.clone(), true));
        let mut tasks = Vec::from_iter(first);
        while let Some(task) = tasks.pop() {
            let (id, before, is_main) = match task {
                Task::Step(id, before, is_main) => (id, before, is_main),
                Task::Open => {
                    visit(Visit::Open);
                    continue;
                }
                Task::Close => {
                    visit(Visit::Close);
                    continue;
                }
            };
            visit(Visit::Step(id, &before));
            let node = &self[id];
            let variation = node
                .alternative
                .map(|other| Task::Step(other, before.clone(), false));
            let rest = node.next.map(|next| {
                let mut after = before;
                node.step.apply(&mut after);
                Task::Step(next, after, true)
            });
            let variation = variation.into_iter().flat_map(|step| [step, Task::Open]);
            if is_main {
                tasks.extend(rest.into_iter().chain(variation));
            } else {
                tasks.extend(variation.chain([Task::Close]).chain(rest));
            }
        }
    }
}

/// What [`Tree::walk`] meets.
pub(crate) enum Visit<'a> {
    Step(NodeId, &'a Position),
    /// A variation begins.
    Open,
    Close,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.index()]
    }
}
