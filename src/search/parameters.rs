//! The search's constants, each with the range in which it may be tuned. Margins are in hundredths of a pawn.

use crate::definition::Definition;

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $value:literal in $range:expr,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) struct Parameters {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Parameters {
            const WITH_DROPS: Parameters = Parameters { $($name: $value),* };

            /// Each one's name, value and range.
            #[cfg(feature = "tuning")]
            pub fn table(&mut self) -> Vec<(&'static str, &mut i32, std::ops::RangeInclusive<i32>)> {
                vec![$((stringify!($name), &mut self.$name, $range)),*]
            }
        }
    };
}

parameters! {
    /// From this depth a search begins with a window of so much round the last score.
    /// Failing high takes up to two plies off, and one must be left.
    aspiration_depth: 4 in 3..=8,
    aspiration_width: 75 in 8..=120,
    /// Up to this depth, a node that is so far above beta for each ply is not searched.
    reverse_futility_depth: 8 in 4..=14,
    reverse_futility_margin: 70 in 30..=250,
    /// A node that is so far below alpha, by the square of its depth, gets only its captures searched.
    razor_depth: 3 in 1..=6,
    razor_margin: 350 in 100..=900,
    /// A null move is reduced by so much, by a ply for so many of the depth, and by one for each margin above beta.
    null_move_reduction: 4 in 2..=6,
    null_move_depth_divisor: 3 in 2..=6,
    null_move_margin: 250 in 80..=600,
    /// Whether the captures get a shallow search first, and how far above beta one must then come to be believed.
    probcut: 0 in 0..=1,
    probcut_margin: 180 in 60..=500,
    /// From this depth, a node that should have a good move and has none in the table is searched so much less.
    iterative_reduction_depth: 4 in 2..=10,
    iterative_reduction: 1 in 0..=1,
    /// Below this depth a quiet move is futile so far below alpha, and so much more for each ply.
    futility_depth: 9 in 4..=14,
    futility_base: 140 in 20..=400,
    futility_margin: 140 in 40..=350,
    /// A capture that loses no more than this is an even trade, as a bishop for a knight is.
    trade_margin: 0 in 0..=90,
    /// What a quiet move may lose by the square of the depth, and a noisy one or a check by the depth.
    quiet_see_margin: 24 in 2..=50,
    noisy_see_margin: 380 in 30..=600,
    check_see_margin: 180 in 30..=600,
    /// No more quiet moves are tried after so many moves, and so many more by the square of the depth.
    late_move_base: 15 in 3..=24,
    late_move_factor: 3 in 1..=6,
    /// A quiet move is pruned by so much bad history for each ply, and so much history counts as a ply.
    history_pruning_margin: 2_500 in 500..=7_000,
    history_per_ply: 6_000 in 2_000..=16_000,
    /// In 256ths of a ply: the reduction of any late move, and what the logarithms of its number and the depth add.
    reduction_base: 260 in 0..=450,
    reduction_factor: 54 in 20..=110,
    /// So much history takes a 256th of a ply off a reduction.
    reduction_history_divisor: 28 in 10..=80,
    /// More reduction at a node that is expected to fail high, and at one that is not improving.
    reduction_cut: 256 in 0..=640,
    reduction_not_improving: 128 in 0..=400,
    /// More where several of the earlier moves were refuted.
    reduction_cutoffs: 330 in 0..=640,
    /// More for a quiet move where the table's move is noisy.
    reduction_table_noisy: 0 in 0..=640,
    /// Less on a principal variation, and for a sound capture and a check.
    reduction_principal: 300 in 0..=640,
    reduction_noisy: 256 in 0..=640,
    reduction_check: 256 in 0..=640,
    /// From this depth, the table's move is extended if no other comes within so many quarters for each ply.
    singular_depth: 4 in 3..=9,
    singular_margin: 8 in 2..=24,
    double_extension_margin: 60 in 10..=200,
    /// The plies added for a check that loses nothing, and for any check at the horizon.
    check_extension: 1 in 0..=1,
    horizon_extension: 1 in 0..=1,
    /// The history bonus is the factor times the depth, less the offset, up to the limit.
    history_factor: 300 in 80..=500,
    history_offset: 80 in 0..=200,
    history_limit: 1_800 in 600..=2_700,
    /// The percentage of that bonus for a quiet move that no reply could answer.
    unanswered_percent: 60 in 0..=200,
    /// A quiet move's bonus for what it adds to the evaluation, with an offset: the percentage, and the limit.
    gain_offset: 100 in -100..=300,
    gain_percent: 200 in 0..=500,
    gain_limit: 1_000 in 200..=2_000,
    /// What puts a killer move and a check earlier among the quiet moves.
    killer_bonus: 11_000 in 0..=20_000,
    check_bonus: 4_000 in 0..=10_000,
    /// At the horizon, a capture is futile if it leaves the position this far below alpha.
    quiescence_margin: 130 in 30..=500,
    /// A score at the horizon that fails high is moved by this percentage towards beta.
    fail_firm_percent: 0 in 0..=75,
    /// The mate solver gets so many thousandths of an iteration's nodes.
    mate_solver_share: 60 in 0..=200,
}

impl Parameters {
    /// Without drops there are fewer moves and fewer surprises, so more can be pruned.
    const WITHOUT_DROPS: Parameters = Parameters {
        aspiration_width: 30,
        reverse_futility_margin: 60,
        probcut: 1,
        futility_base: 90,
        futility_margin: 110,
        trade_margin: 50,
        quiet_see_margin: 12,
        noisy_see_margin: 170,
        check_see_margin: 110,
        late_move_base: 10,
        late_move_factor: 2,
        reduction_cutoffs: 200,
        reduction_table_noisy: 200,
        gain_offset: 10,
        quiescence_margin: 80,
        fail_firm_percent: 40,
        ..Parameters::WITH_DROPS
    };

    pub fn of(definition: &Definition) -> Parameters {
        let parameters = if definition.holds_pieces() {
            Parameters::WITH_DROPS
        } else {
            Parameters::WITHOUT_DROPS
        };
        #[cfg(feature = "tuning")]
        let parameters = parameters.changed();
        parameters
    }

    /// As `KOMADAI_PARAMETERS` changes them: `razor_margin=300 futility_base=120`.
    #[cfg(feature = "tuning")]
    fn changed(mut self) -> Parameters {
        let changes = std::env::var("KOMADAI_PARAMETERS").unwrap_or_default();
        for change in changes.split_whitespace() {
            let (name, text) = change.split_once('=').expect("NAME=VALUE");
            let row = self.table().into_iter().find(|row| row.0 == name);
            let (_, value, range) = row.expect("the name of a parameter");
            *value = text.parse().expect("a whole number");
            assert!(range.contains(value), "{name} lies in {range:?}");
        }
        self
    }
}
