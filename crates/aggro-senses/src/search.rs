//! Works out who sees whom in this update. Nothing here outlasts it.
//!
//! Candidates are settled in rounds, one for each body point. A round sends one batch of lines, and
//! only the pairs that it leaves unseen go on to the next point.

use aggro_space::{Blocks, Line, LineTest, parallel};
use fearless_simd::{Level, dispatch};

use crate::bodies::Member;
use crate::candidates::{Candidates, Lineup, Query};
use crate::pair::{self, Pair};
use crate::profile::Profiles;
use crate::seen::Seen;

const QUERIES_PER_JOB: usize = 128;

/// What a job reads.
#[derive(Clone, Copy)]
struct Scene<'a> {
    members: &'a [Member],
    profiles: &'a Profiles,
    seen: &'a Seen,
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    pub lineup: Lineup,
    queries: Vec<Query>,
    jobs: Vec<Job>,
    lines: Vec<Line>,
    blocked: Vec<bool>,
    /// The result, sorted.
    pub visible: Vec<Pair>,
    spare: Vec<Pair>,
}

aggro_space::scratch!(Search);

impl Search {
    /// Searches among the members of `lineup`.
    pub fn run(&mut self, profiles: &Profiles, seen: &Seen, test: &dyn LineTest, level: Level) {
        let scene = Scene { members: &self.lineup.members, profiles, seen };
        self.lineup.plan(profiles, &mut self.queries);
        let job_count = self.queries.len().div_ceil(QUERIES_PER_JOB);
        self.jobs.resize_with(job_count.max(self.jobs.len()), Job::default);
        let jobs = &mut self.jobs[..job_count];
        parallel::for_each(jobs, |index, job| {
            let queries = self.queries.chunks(QUERIES_PER_JOB).nth(index).unwrap_or_default();
            dispatch!(level, simd => for query in queries {
                self.lineup.scan(simd, query, &mut job.candidates);
            });
            job.aim(0, scene);
        });

        let mut point = 0;
        while jobs.iter().any(|job| !(job.lines.is_empty() && job.candidates.is_empty())) {
            self.lines.clear();
            for job in jobs.iter_mut() {
                job.first_line = self.lines.len();
                self.lines.append(&mut job.lines);
            }
            self.blocked.resize(self.lines.len(), false);
            if !self.lines.is_empty() {
                test.test(&self.lines, Blocks::SIGHT, &mut self.blocked);
            }
            point += 1;
            parallel::for_each(jobs, |_, job| {
                job.take_answers(&self.blocked);
                job.aim(point, scene);
            });
        }

        self.visible.clear();
        jobs.iter_mut().for_each(|job| self.visible.append(&mut job.visible));
        pair::sort(&mut self.visible, &mut self.spare);
    }
}

/// The pairs that come from some of the queries.
#[derive(Debug, Default)]
struct Job {
    /// The pairs that wait for their next point.
    candidates: Candidates,
    spare: Candidates,
    /// The pairs that wait for an answer, one for each of `lines`.
    asked: Vec<Asked>,
    lines: Vec<Line>,
    /// Where `lines` start in the batch.
    first_line: usize,
    visible: Vec<Pair>,
}

#[derive(Clone, Copy, Debug)]
struct Asked {
    pair: Pair,
    members: (u32, u32),
    has_more_points: bool,
}

impl Job {
    /// Makes a line for each candidate whose body point number `point` is in the cone.
    fn aim(&mut self, point: usize, Scene { members: all, profiles, seen }: Scene) {
        std::mem::swap(&mut self.candidates, &mut self.spare);
        for members in self.spare.drain() {
            let (observer, target) = (&all[members.0 as usize], &all[members.1 as usize]);
            let Some(eye) = observer.body.eye(profiles) else { continue };
            let heights = profiles.points_of(target.id, &target.body);
            let has_more_points = point + 1 < heights.len();
            let line = observer.body.line_to(eye, &target.body, heights[point]);
            let is_seen = || seen.contains(observer.id, target.id);
            if eye.fit(line, observer.body.facing, target.body.visibility, is_seen).is_inside() {
                let faction = profiles[observer.body.profile].def.faction;
                let pair = Pair::new(observer.id, target.id, faction);
                self.asked.push(Asked { pair, members, has_more_points });
                self.lines.push(line);
            } else if has_more_points {
                self.candidates.push_one(members);
            }
        }
    }

    fn take_answers(&mut self, blocked: &[bool]) {
        let mut count = self.visible.len();
        self.visible.resize(count + self.asked.len(), Pair::default());
        for (asked, &is_blocked) in self.asked.drain(..).zip(&blocked[self.first_line..]) {
            // Counting in place of branching: the answers cannot be predicted.
            self.visible[count] = asked.pair;
            count += usize::from(!is_blocked);
            if asked.has_more_points && is_blocked {
                self.candidates.push_one(asked.members);
            }
        }
        self.visible.truncate(count);
    }
}
