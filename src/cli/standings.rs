//! The result of a match, as tables or as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::arena::{
    self, Elo, Ending, Hypothesis, Plan, Sprt, Standing, Standings, Tally, UNBOUNDED,
};
use crate::terminal;

pub(super) fn print(plan: &Plan, standings: &Standings, as_json: bool) -> io::Result<()> {
    let text = if as_json {
        let ratings = plan.is_league().then(|| ratings(plan, standings));
        let row = |contest| contest_json(plan, standings, contest, ratings.as_deref());
        let rows = (0..plan.contests.len()).map(row);
        rows.collect::<Value>().to_string()
    } else {
        report(plan, standings)
    };
    let mut out = if as_json {
        terminal::data()
    } else {
        terminal::stdout()
    };
    writeln!(out, "{text}")
}

/// The first engine's result so far, in one short line.
pub(super) fn headline(plan: &Plan, standings: &Standings) -> String {
    let tally = standings.of(0, None);
    let [value, low, high] = figures(tally.pairs.elo());
    let (wins, draws, losses) = (tally.wins, tally.draws, tally.losses);
    let mut line = format!("+{wins} ={draws} -{losses}  Elo {value} ({low} to {high})");
    if let (Some(sprt), [_]) = (plan.terms.sprt, &standings.pairings[..]) {
        line += &format!("  LLR {:.2}", sprt.llr(&tally.pairs));
    }
    line
}

/// The Elo difference and the ends of its interval.
fn figures(
    Elo {
        value, low, high, ..
    }: Elo,
) -> [String; 3] {
    [value, low, high].map(|elo| {
        if elo.abs() < UNBOUNDED {
            format!("{:+}", elo.round() as i32)
        } else {
            format!("{:+}", elo * f64::INFINITY)
        }
    })
}

fn pairings(standings: &Standings, contest: usize) -> impl Iterator<Item = &Standing> {
    standings
        .pairings
        .iter()
        .filter(move |standing| standing.pairing.contest == contest)
}

/// How many of a contest's games ended for each reason, by the kind of ending.
fn endings(standings: &Standings, contest: usize) -> [(&'static str, BTreeMap<&str, u64>); 3] {
    let kinds = [
        ("natural", Ending::Natural),
        ("adjudicated", Ending::Adjudicated),
        ("forfeit", Ending::Forfeit),
    ];
    kinds.map(|(name, kind)| {
        let mut counts = BTreeMap::new();
        let all = pairings(standings, contest).flat_map(|standing| &standing.endings);
        for ((_, reason), count) in all.filter(|((ending, _), _)| *ending == kind) {
            *counts.entry(reason.as_str()).or_default() += count;
        }
        (name, counts)
    })
}

/// The players with their results against the field, best first.
fn ranking(plan: &Plan, standings: &Standings, contest: usize) -> Vec<(String, Tally)> {
    let players = plan.terms.players.iter().enumerate();
    let meeting = plan.contests[contest].players;
    let mut rows: Vec<_> = players
        .filter(|(index, _)| meeting.is_none_or(|two| two.contains(index)))
        .map(|(index, player)| (player.name.clone(), standings.of(index, Some(contest))))
        .collect();
    rows.sort_by(|a, b| b.1.pairs.elo().value.total_cmp(&a.1.pairs.elo().value));
    rows
}

fn names<'a>(plan: &'a Plan, standing: &Standing) -> [&'a str; 2] {
    standing
        .pairing
        .players
        .map(|player| plan.terms.players[player].name.as_str())
}

fn report(plan: &Plan, standings: &Standings) -> String {
    let contests = || {
        plan.contests
            .iter()
            .map(|contest| &contest.name)
            .enumerate()
    };
    let mut parts = Vec::new();
    if plan.is_league() {
        let row = |standing: &Standing| (names(plan, standing).join(" against "), standing.tally);
        parts.push(cross_table(plan, standings));
        parts.push(table(
            "pair",
            &standings.pairings.iter().map(row).collect::<Vec<_>>(),
        ));
    } else if plan.terms.players.len() <= 2 {
        let [first, second] = names(plan, &standings.pairings[0]).map(terminal::one_line);
        let mut rows: Vec<_> = contests()
            .map(|(index, name)| (name.clone(), standings.of(0, Some(index))))
            .collect();
        let total = standings.of(0, None);
        if rows.len() > 1 {
            rows.push(("all".to_owned(), total));
        }
        let finding = match total.pairs.elo() {
            Elo { low, .. } if low > 0.0 => format!("Stronger: {first}"),
            Elo { high, .. } if high < 0.0 => format!("Stronger: {second}"),
            _ => "Neither is shown to be stronger".to_owned(),
        };
        parts.push(format!(
            "{first} against {second}\n{}\n{finding}",
            table("variant", &rows)
        ));
    } else {
        for (index, name) in contests() {
            let pairing =
                |standing: &Standing| (names(plan, standing).join(" against "), standing.tally);
            parts.push(table(name, &ranking(plan, standings, index)));
            parts.push(table(
                name,
                &pairings(standings, index).map(pairing).collect::<Vec<_>>(),
            ));
        }
    }
    let mut notes = Vec::new();
    for (index, name) in contests() {
        notes.push(format!("Endings in {name}"));
        for (kind, counts) in endings(standings, index)
            .iter()
            .filter(|(_, counts)| !counts.is_empty())
        {
            let counts: Vec<_> = counts
                .iter()
                .map(|(reason, count)| format!("{reason} {count}"))
                .collect();
            notes.push(format!("  {kind}: {}", counts.join(", ")));
        }
        let repeats: u64 = pairings(standings, index)
            .map(|standing| standing.tally.repeats)
            .sum();
        if repeats > 0 {
            notes.push(format!(
                "  not counted, as repeats of another game: {repeats}"
            ));
        }
        let Some(sprt) = &plan.terms.sprt else {
            continue;
        };
        for standing in pairings(standings, index) {
            notes.push(format!(
                "SPRT in {name}, {}",
                terminal::one_line(&names(plan, standing).join(" against "))
            ));
            notes.push(format!("  {}", test_line(sprt, standing)));
        }
    }
    parts.push(notes.join("\n"));
    parts.join("\n\n")
}

/// Each player's rating in a league, measured from the first's.
fn ratings(plan: &Plan, standings: &Standings) -> Vec<Elo> {
    let results = standings
        .pairings
        .iter()
        .map(|standing| (standing.pairing.players, standing.tally.pairs));
    arena::ratings(plan.terms.players.len(), &results.collect::<Vec<_>>())
}

/// A league's players, best first, with their ratings and their scores against each other.
fn cross_table(plan: &Plan, standings: &Standings) -> String {
    let ratings = ratings(plan, standings);
    let mut order: Vec<usize> = (0..ratings.len()).collect();
    order.sort_by(|&a, &b| ratings[b].value.total_cmp(&ratings[a].value));
    let score = |tally: Tally| match tally.games() {
        0 => "-".to_owned(),
        games => format!(
            "{:.0}%",
            (100 * tally.wins + 50 * tally.draws) as f64 / games as f64
        ),
    };
    let heads = ["league", "rating", "95% interval", "games", "score"].map(str::to_owned);
    let places = (1..=order.len()).map(|place| place.to_string());
    let mut lines = vec![heads.into_iter().chain(places).collect()];
    for (place, &player) in (1..).zip(&order) {
        let ([value, low, high], all) = (figures(ratings[player]), standings.of(player, None));
        let name = format!("{place} {}", plan.terms.players[player].name);
        let cells = [
            name,
            value,
            if player == 0 {
                "-".to_owned()
            } else {
                format!("{low} to {high}")
            },
            all.games().to_string(),
            score(all),
        ];
        let against = order
            .iter()
            .map(|&other| score(standings.between(player, other)));
        lines.push(cells.into_iter().chain(against).collect());
    }
    align(lines)
}

fn test_line(sprt: &Sprt, standing: &Standing) -> String {
    let ([lower, upper], llr) = (sprt.bounds(), sprt.llr(&standing.tally.pairs));
    let Sprt { elo0, elo1, .. } = sprt;
    let verdict = match standing.verdict {
        Some(Hypothesis::H1) => format!("H1 accepted: {elo1} Elo rather than {elo0}"),
        Some(Hypothesis::H0) => format!("H0 accepted: {elo0} Elo rather than {elo1}"),
        None if standing.exhausted => {
            format!("undecided between {elo0} and {elo1} Elo, and stopped for want of new openings")
        }
        None => format!("undecided between {elo0} and {elo1} Elo"),
    };
    format!("{verdict}; LLR {llr:.2} ({lower:.2} to {upper:.2})")
}

fn table(title: &str, rows: &[(String, Tally)]) -> String {
    let heads = [
        title,
        "games",
        "wins",
        "draws",
        "losses",
        "Elo",
        "95% interval",
        "LOS",
    ];
    let mut lines = vec![heads.map(str::to_owned).to_vec()];
    lines.extend(rows.iter().map(|(name, tally)| {
        let [value, low, high] = figures(tally.pairs.elo());
        let [games, wins, draws, losses] =
            [tally.games(), tally.wins, tally.draws, tally.losses].map(|n| n.to_string());
        let likelihood = format!("{:.1}%", 100.0 * tally.pairs.elo().superiority);
        vec![
            name.clone(),
            games,
            wins,
            draws,
            losses,
            value,
            format!("{low} to {high}"),
            likelihood,
        ]
    }));
    align(lines)
}

/// Names on the left, and figures to the right of their columns.
fn align(mut lines: Vec<Vec<String>>) -> String {
    for line in &mut lines {
        line[0] = terminal::one_line(&line[0]);
    }
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    let line = |cells: &Vec<String>| {
        let padding = |column: usize| " ".repeat(widths[column] - cells[column].width());
        let figures =
            (1..cells.len()).map(|column| format!("  {}{}", padding(column), cells[column]));
        format!("{}{}{}", cells[0], padding(0), figures.collect::<String>())
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Adding zero turns -0 into 0.
fn round(number: f64, scale: f64) -> f64 {
    (number * scale).round() / scale + 0.0
}

/// The fields of `head`, then the figures of a tally.
fn with_figures(mut head: Value, tally: &Tally) -> Value {
    let Elo {
        value,
        low,
        high,
        superiority,
    } = tally.pairs.elo();
    for (key, figure) in [
        ("games", json!(tally.games())),
        ("wins", json!(tally.wins)),
        ("draws", json!(tally.draws)),
        ("losses", json!(tally.losses)),
        ("repeats", json!(tally.repeats)),
        ("elo", json!(round(value, 1e2))),
        ("elo_low", json!(round(low, 1e2))),
        ("elo_high", json!(round(high, 1e2))),
        ("los", json!(round(superiority, 1e4))),
        ("pairs", json!(tally.pairs)),
    ] {
        head[key] = figure;
    }
    head
}

fn contest_json(
    plan: &Plan,
    standings: &Standings,
    contest: usize,
    ratings: Option<&[Elo]>,
) -> Value {
    let meeting = plan.contests[contest].players;
    let first = meeting.map_or(0, |[first, _]| first);
    let head =
        json!({ "variant": plan.contests[contest].name, "engine": plan.terms.players[first].name });
    let mut row = with_figures(head, &standings.of(first, Some(contest)));
    if let Some((two, ratings)) = meeting.zip(ratings) {
        let rating = |player: usize| {
            let Elo {
                value, low, high, ..
            } = ratings[player];
            let [elo, low, high] = [value, low, high].map(|elo| round(elo, 1e2));
            json!({ "engine": plan.terms.players[player].name, "elo": elo, "elo_low": low, "elo_high": high })
        };
        row["ratings"] = two.into_iter().map(rating).collect();
    }
    let endings =
        endings(standings, contest).map(|(kind, counts)| (kind.to_owned(), json!(counts)));
    row["endings"] = Map::from_iter(endings).into();
    let ranking = ranking(plan, standings, contest);
    row["ranking"] = ranking
        .iter()
        .map(|(name, tally)| with_figures(json!({ "engine": name }), tally))
        .collect();
    let pairing = |standing: &Standing| {
        let [engine, opponent] = names(plan, standing);
        let mut pairing = with_figures(
            json!({ "engine": engine, "opponent": opponent }),
            &standing.tally,
        );
        if let Some(sprt) = plan.terms.sprt {
            let ([lower, upper], llr) = (sprt.bounds(), sprt.llr(&standing.tally.pairs));
            let accepted = standing.verdict.map(|verdict| match verdict {
                Hypothesis::H0 => "H0",
                Hypothesis::H1 => "H1",
            });
            pairing["sprt"] =
                json!({ "llr": llr, "lower": lower, "upper": upper, "accepted": accepted });
        }
        pairing
    };
    row["pairings"] = pairings(standings, contest).map(pairing).collect();
    row
}
