//! Chooses the steps that spell some code in few bits: a shortest path through its positions.
//!
//! What a character costs depends on the characters spelled before it, so each position keeps
//! the ranks left by the cheapest way to reach it.

use super::matches::Finder;
use super::pxa::{self, MIN_REPEAT, PLAIN_BITS, Ranks};

/// A repeat this long is taken at once, so no other step reaches further back.
const LONG: usize = 256;

/// A bit more than its true eight, since plain text makes no later character cheaper.
const PLAIN_CHARACTER_COST: u32 = 4 * 9;

#[derive(Clone, Copy)]
pub enum Step {
    Character,
    Repeat { distance: u16, length: u32 },
    Plain { length: u32 },
}

impl Step {
    pub fn length(self) -> usize {
        match self {
            Step::Character => 1,
            Step::Repeat { length, .. } | Step::Plain { length } => length as usize,
        }
    }
}

/// The cheapest known way to a position. Costs are in quarters of a bit.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u32,
    step: Step,
}

/// The cheapest way to the current position that ends in plain text.
struct Plain {
    cost: u32,
    length: u32,
    ranks: Ranks,
}

pub fn cheapest(code: &[u8]) -> Vec<Step> {
    let finder = Finder::new(code);
    let mut arrivals = vec![
        Arrival {
            cost: u32::MAX,
            step: Step::Character
        };
        code.len() + 1
    ];
    arrivals[0].cost = 0;
    // The ranks at each of the last `LONG` positions.
    let mut recent = vec![Ranks::new(); LONG];
    let mut plain: Option<Plain> = None;
    let mut position = 0;
    while let Some(&character) = code.get(position) {
        let (cost, ranks) = (arrivals[position].cost, recent[position % LONG]);
        let mut offer = |step: Step, length: usize, cost: u32| {
            let arrival = &mut arrivals[position + length];
            if cost < arrival.cost {
                *arrival = Arrival { cost, step };
            }
        };

        let rank = ranks.of(character);
        offer(Step::Character, 1, cost + character_cost(rank));

        let opening = cost + 4 * PLAIN_BITS;
        let open = plain
            .filter(|plain| plain.cost <= opening)
            .unwrap_or(Plain {
                cost: opening,
                length: 0,
                ranks,
            });
        plain = (character != 0).then_some(Plain {
            cost: open.cost + PLAIN_CHARACTER_COST,
            length: open.length + 1,
            ..open
        });
        if let Some(plain) = &plain {
            offer(
                Step::Plain {
                    length: plain.length,
                },
                1,
                plain.cost,
            );
        }

        let mut stride = 1;
        let mut shortest = MIN_REPEAT;
        for (distance, longest) in finder.copies(position) {
            for length in if longest >= LONG { longest } else { shortest }..=longest {
                let step = Step::Repeat {
                    distance: distance as u16,
                    length: length as u32,
                };
                offer(step, length, cost + 4 * pxa::repeat_bits(distance, length));
            }
            shortest = longest + 1;
            if longest >= LONG {
                (stride, plain) = (longest, None);
                break;
            }
        }

        position += stride;
        recent[position % LONG] = match (arrivals[position].step, &plain) {
            (Step::Character, _) => {
                let mut ranks = ranks;
                ranks.promote(rank);
                ranks
            }
            (Step::Plain { .. }, Some(plain)) => plain.ranks,
            (step, _) => recent[(position - step.length()) % LONG],
        };
    }
    trace_back(&arrivals)
}

/// A rare character is counted a little cheap, since spelling it makes its next use cheaper.
fn character_cost(rank: usize) -> u32 {
    4 * pxa::character_bits(rank) - if rank >= 16 { 2 } else { 0 }
}

fn trace_back(arrivals: &[Arrival]) -> Vec<Step> {
    let mut steps = vec![];
    let mut position = arrivals.len() - 1;
    while position > 0 {
        steps.push(arrivals[position].step);
        position -= arrivals[position].step.length();
    }
    steps.reverse();
    steps
}
