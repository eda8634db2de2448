//! Finds a point of a grid at which some measures lie within their bands, as near to home as it can.
//!
//! It looks one stride to each side of where it stands, takes the measures to be straight lines, and tries the point
//! that would then be best. When nothing is better it shortens its stride. Where all is flat, as around a fight that is
//! never won, it begins again from the best of some points all over the grid.

use affray::internal::PlayerDice;

use crate::error::Result;

/// In shares of each range.
const FIRST_STRIDE: f64 = 0.25;
const LAST_STRIDE: f64 = 0.004;
const MOST_STEPS: usize = 40;
const FRESH_STARTS: u64 = 2;
/// For each variable.
const SCATTERED_POINTS: usize = 8;
/// How far off a measure counts as when there was nothing to measure.
const UNMEASURED: f64 = 100.0;

/// A position on each variable's scale.
pub(super) type Point = Vec<i64>;

#[derive(Clone, Copy)]
pub(super) struct Band {
    pub min: f64,
    pub max: f64,
    /// What to add to a measure.
    pub offset: f64,
    pub is_percent: bool,
}

impl Band {
    /// On a scale on which measures are alike in size and nearly straight. A rate moves slowly near its ends.
    fn straightened(self, value: f64) -> f64 {
        let sizes = [self.min, self.max]
            .into_iter()
            .filter(|bound| bound.is_finite());
        match self.is_percent && value.is_finite() {
            true => {
                let share = value / 100.0;
                (2.0 * share - 1.0) / ((share * (1.0 - share)).max(0.0) + 0.01).sqrt()
            }
            false => 2.0 * value / sizes.fold(1.0, f64::max),
        }
    }

    fn miss(self, straightened: f64) -> f64 {
        (self.straightened(self.min) - straightened)
            .max(straightened - self.straightened(self.max))
            .max(0.0)
    }
}

pub(super) struct Descent<'a, F> {
    pub lasts: Vec<i64>,
    pub home: &'a Point,
    /// `None` for a measure that is left out.
    pub bands: &'a [Option<Band>],
    /// Points that cost nothing to measure.
    pub known: Vec<Point>,
    pub measure: F,
}

impl<F: FnMut(&Point) -> Result<Vec<Option<f64>>>> Descent<'_, F> {
    /// The best point, and whether it meets every band. Unless it `is_thrifty`, any that does will do.
    pub fn search(&mut self, start: &Point, is_thrifty: bool) -> Result<(Point, bool)> {
        let mut candidates = std::mem::take(&mut self.known);
        let mut best = start.clone();
        for attempt in 0..=FRESH_STARTS {
            if attempt > 0 {
                let player_dice = &mut PlayerDice::new(attempt);
                let mut scattered = || {
                    Vec::from_iter(self.lasts.iter().map(|&last| {
                        (i128::from(last) * i128::from(player_dice.roll(9)) / 8) as i64
                    }))
                };
                candidates =
                    Vec::from_iter((0..SCATTERED_POINTS * self.lasts.len()).map(|_| scattered()));
            } else {
                candidates.push(start.clone());
            }
            let from = self.best_of(std::mem::take(&mut candidates))?;
            let found = self.descend(from, is_thrifty)?;
            best = self.best_of(vec![best, found])?;
            if self.merit(&best)?.0 == 0.0 {
                return Ok((best, true));
            }
        }
        Ok((best, false))
    }

    fn descend(&mut self, mut point: Point, is_thrifty: bool) -> Result<Point> {
        let mut stride = FIRST_STRIDE;
        for _ in 0..MOST_STEPS {
            let (miss, change) = self.merit(&point)?;
            if miss == 0.0 && !(is_thrifty && change > 0.0) {
                break;
            }
            let (mut candidates, mut slopes) = (vec![point.clone()], Vec::new());
            for (variable, last) in self.lasts.clone().into_iter().enumerate() {
                let length = ((last as f64 * stride) as i64).max(1);
                let moved = |to: i64| {
                    let mut moved = point.clone();
                    moved[variable] = to.clamp(0, last);
                    moved
                };
                let sides = [
                    moved(point[variable] - length),
                    moved(point[variable] + length),
                ];
                let run = (sides[1][variable] - sides[0][variable]) as f64 / last as f64;
                let rises = self
                    .straightened(&sides[0])?
                    .into_iter()
                    .zip(self.straightened(&sides[1])?);
                slopes.push(Vec::from_iter(rises.map(|(low, high)| {
                    high.zip(low).map_or(0.0, |(high, low)| (high - low) / run)
                })));
                candidates.extend(sides);
                candidates.extend((miss == 0.0).then(|| moved(self.home[variable])));
            }
            let values = self.straightened(&point)?;
            let aim = self.solve(&point, &values, &slopes, 2.0 * stride);
            candidates.push(
                point
                    .iter()
                    .zip(&aim)
                    .map(|(from, to)| from + (to - from) / 2)
                    .collect(),
            );
            candidates.push(aim);

            let next = self.best_of(candidates)?;
            let (next_miss, next_change) = self.merit(&next)?;
            // A gain that small is only the dice.
            let is_slight = if miss > 0.0 {
                next_miss > miss * 0.9
            } else {
                next_change > change - LAST_STRIDE
            };
            point = next;
            if is_slight {
                if stride < LAST_STRIDE
                    || self.lasts.iter().all(|&last| last as f64 * stride <= 1.0)
                {
                    break;
                }
                stride /= 2.5;
            }
        }
        Ok(point)
    }

    /// The nearest point to home that meets the bands if the measures are straight, within `reach` of `point`.
    fn solve(
        &self,
        point: &Point,
        values: &[Option<f64>],
        slopes: &[Vec<f64>],
        reach: f64,
    ) -> Point {
        let share = |point: &Point| {
            Vec::from_iter(
                point
                    .iter()
                    .zip(&self.lasts)
                    .map(|(&at, &last)| at as f64 / last as f64),
            )
        };
        let (start, home) = (share(point), share(self.home));
        let (mut shares, mut values) = (start.clone(), values.to_vec());
        // A little inside, since it has to be rounded.
        let inside = |band: &Band| {
            let [min, max] = [band.min, band.max].map(|bound| band.straightened(bound));
            let slack = ((max - min) / 4.0).min(reach / 4.0 + 0.005);
            (min + slack, max - slack)
        };
        let bounds = Vec::from_iter(self.bands.iter().map(|band| band.as_ref().map(inside)));
        for weight in [10.0, 100.0, 1e3, 1e4]
            .into_iter()
            .flat_map(|weight| [weight; 50])
        {
            for (variable, slopes) in slopes.iter().enumerate() {
                let cost = |share: f64| {
                    let misses = values.iter().zip(slopes).zip(&bounds).filter_map(
                        |((value, slope), bounds)| {
                            let ((min, max), value) =
                                ((*bounds)?, (*value)? + slope * (share - shares[variable]));
                            let miss = (min - value).max(value - max).max(0.0);
                            Some(miss * miss)
                        },
                    );
                    weight * misses.sum::<f64>() + (share - home[variable]).abs()
                };
                let (mut low, mut high) = (
                    (start[variable] - reach).max(0.0),
                    (start[variable] + reach).min(1.0),
                );
                for _ in 0..30 {
                    let third = (high - low) / 3.0;
                    match cost(low + third) < cost(high - third) {
                        true => high -= third,
                        false => low += third,
                    }
                }
                for (value, slope) in values.iter_mut().zip(slopes) {
                    *value = value.map(|value| value + slope * (low - shares[variable]));
                }
                shares[variable] = low;
            }
        }
        (shares.iter().zip(&self.lasts))
            .map(|(share, &last)| (share * last as f64).round() as i64)
            .collect()
    }

    fn straightened(&mut self, point: &Point) -> Result<Vec<Option<f64>>> {
        let values = (self.measure)(point)?;
        let straightened = |(position, band): (usize, &Option<Band>)| {
            Some(
                band.as_ref()?
                    .straightened((*values.get(position)?)? + band.as_ref()?.offset),
            )
        };
        Ok(self.bands.iter().enumerate().map(straightened).collect())
    }

    /// How far the measures are off, and how far the point is from home. Less is better, and the first counts first.
    fn merit(&mut self, point: &Point) -> Result<(f64, f64)> {
        let values = self.straightened(point)?;
        let misses = values.iter().zip(self.bands).filter_map(|(value, band)| {
            let band = (*band)?;
            Some(value.map_or(UNMEASURED, |value| band.miss(value)))
        });
        let moves = point.iter().zip(self.home).zip(&self.lasts);
        Ok((
            misses
                .map(|miss| miss * miss)
                .fold(0.0, |sum, more| sum + more),
            moves
                .map(|((at, home), &last)| (at - home).abs() as f64 / last as f64)
                .sum(),
        ))
    }

    /// The first of equals.
    fn best_of(&mut self, points: Vec<Point>) -> Result<Point> {
        let mut best = ((f64::INFINITY, f64::INFINITY), self.home.clone());
        for point in points {
            let merit = self.merit(&point)?;
            if merit < best.0 {
                best = (merit, point);
            }
        }
        Ok(best.1)
    }
}
