//! Nodes searched a second in shogi middle games.

use std::time::Instant;

use komadai::{Engine, Evaluation, Game, Limits};

use crate::programs::Program;
use crate::{Meter, position};

const NODES: u64 = 100_000;
/// From self-play.
const MIDDLE_GAMES: [&str; 8] = [
    "1n3g2l/l2sk1s2/1gppppbpp/p5p2/7rP/P3N1P2/NPPPSP1P1/1pS3R2/L1BGKG2L b np 41",
    "1n6+B/l2sk1g2/1gpppp1pp/p8/5n2P/P1P1N4/NP1P1+p1+r1/2SSR4/L2GKG2+b b SLl5p 61",
    "l2g1k3/2s2rs1l/pp1gpp1p1/3p2R1p/B1P4P1/P1n2P2P/+nP1PP1P2/5G3/+b1SG1KSNL b N2Pl 41",
    "l2g1k1l1/2s2rr1l/pp1gp4/3p1p1Pp/B1P4S1/+n1n2P2P/1P1PP1P2/2G2G3/+b1S2KSNL b N2P2p 61",
    "lnkgl4/2s3s+B1/pppprpnpp/3lP1p2/8P/P1P6/1PNP1PPP1/2SGR3L/+b3KGSN1 b Pg 41",
    "lnkg3+B1/2s1p4/ppppgp1p1/6+R1P/9/P1P1+R4/1PNS1PPP+n/1+b1G4L/4KGS2 b S2L4Pn 61",
    "lng1kg1n1/1l1s2sbl/p1ppppppp/1N7/9/PRP1+r4/3P1PPPP/1B2G1S2/L3KG1N+s b P2p 41",
    "lng1kg1n1/3s2sbl/p1ppppppp/9/9/P1PP5/1b1G1PPPP/1+l4S1+s/L1RK1G1N1 b NPr2p 61",
];

/// `search` clears its table, and then gives the nodes and the seconds of the search alone.
fn meter(mut search: impl FnMut(&str) -> (u64, f64) + 'static) -> Meter {
    Box::new(move || {
        let (nodes, seconds): (Vec<u64>, Vec<f64>) =
            MIDDLE_GAMES.map(&mut search).into_iter().unzip();
        nodes.iter().sum::<u64>() as f64 / seconds.iter().sum::<f64>()
    })
}

pub fn ours(evaluation: Evaluation) -> Meter {
    let (mut engine, mut limits) = (Engine::new(), Limits::default());
    engine.set_evaluation(evaluation);
    limits.nodes = Some(NODES);
    let shogi = position("shogi", "").variant().clone();
    meter(move |sfen| {
        let game = Game::new(komadai::Position::parse(&shogi, sfen).unwrap());
        engine.clear();
        let start = Instant::now();
        let nodes = engine.search(&game, &limits).nodes();
        (nodes, start.elapsed().as_secs_f64())
    })
}

pub fn fairy_stockfish() -> Option<Meter> {
    let mut program = Program::start("fairy-stockfish")?;
    Some(meter(move |sfen| {
        let setting = format!("usi\nusinewgame\nposition sfen {sfen}\nisready");
        program.ask(&setting, |line| (line == "readyok").then_some(()));
        let (start, mut nodes) = (Instant::now(), 0);
        program.ask(&format!("go nodes {NODES}"), |line| {
            let count = line.split(' ').skip_while(|&word| word != "nodes").nth(1);
            nodes = count.map_or(nodes, |count| count.parse().unwrap());
            line.starts_with("bestmove").then_some(())
        });
        (nodes, start.elapsed().as_secs_f64())
    }))
}
