//! The right panel: what one body does, and why, in the library's own words.

use aggro::{Entity, Error, KindDef, Status};
use kiss3d::egui::{Align, Layout, RichText, Ui};

use super::theme::{self, faint, heading, meter};
use super::words::{name, number, sentence};
use crate::Testbed;

const MOST_ROWS: usize = 6;

pub fn show(ui: &mut Ui, testbed: &mut Testbed, who: Entity) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if ui.small_button("Esc").clicked() {
            testbed.selected = None;
        }
        let title = RichText::new(name(testbed.play.runner(), who)).size(18.0);
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.label(title));
    });
    if let Err(error) = (Inspector { testbed, who }).show(ui) {
        ui.label(faint(error.to_string()));
    }
}

struct Inspector<'a> {
    testbed: &'a Testbed,
    who: Entity,
}

impl Inspector<'_> {
    fn show(&self, ui: &mut Ui) -> Result<(), Error> {
        let world = self.testbed.play.world();
        let status = world.status(self.who)?;
        let kind = world.kind_def(status.kind)?;
        self.vitals(ui, &status, kind)?;
        if kind.brain.is_some() {
            self.mind(ui)?;
            self.threat(ui)?;
        }
        match self.testbed.hero() {
            Some(hero) if hero == self.who => self.onlookers(ui)?,
            Some(hero) if world.are_enemies(hero, self.who)? => {
                self.sight(ui, (self.who, hero), ["It sees you", "Why it cannot see you"])?;
                self.sight(ui, (hero, self.who), ["You see it", "Why you cannot see it"])?;
            }
            _ => {}
        }
        self.events(ui);
        Ok(())
    }

    fn name(&self, who: Entity) -> String {
        name(self.testbed.play.runner(), who)
    }

    fn vitals(&self, ui: &mut Ui, status: &Status, kind: &KindDef) -> Result<(), Error> {
        let world = self.testbed.play.world();
        let mut facts = vec![world.kind_name(status.kind)?, kind.faction()];
        facts.extend(status.phase.map(|phase| world.name_text(phase)));
        let flags = [(status.dead, "dead"), (status.asleep, "asleep"), (status.stunned, "stunned")];
        facts.extend(flags.iter().filter(|(holds, _)| *holds).map(|(_, word)| word));
        ui.label(faint(facts.join(" · ")));
        let health = format!("{} / {}", number(status.health), number(kind.health));
        meter(ui, "health", (status.health_bar / kind.health) as f32, &health, theme::GREEN);
        if kind.brain.is_some() && kind.sight.as_ref().is_some_and(|it| it.notice_time > 0.0) {
            meter(ui, "awareness", status.awareness_meter, status.awareness.name(), theme::AMBER);
        }
        if let Some(cast) = world.cast_of(self.who)? {
            let seconds = format!("{} s", number(cast.seconds));
            meter(ui, world.name_text(cast.skill), cast.progress as f32, &seconds, theme::VIOLET);
        }
        if kind.interest.is_some() {
            ui.label(format!(
                "{} bodies in its area of interest",
                world.subjects_of(self.who)?.len()
            ));
        }
        Ok(())
    }

    fn mind(&self, ui: &mut Ui) -> Result<(), Error> {
        let why = self.testbed.play.world().explain_monster(self.who, |who| self.name(who))?;
        heading(ui, "State");
        ui.label(why.state);
        heading(ui, "Target");
        ui.label(why.target);
        if !why.skills.is_empty() {
            heading(ui, "Skills");
        }
        for (skill, refusal) in why.skills {
            let reason = refusal.map_or_else(|| "ready".to_owned(), |it| it.to_string());
            ui.label(format!("{skill}: {reason}"));
        }
        Ok(())
    }

    fn threat(&self, ui: &mut Ui) -> Result<(), Error> {
        let table: Vec<_> = self.testbed.play.world().threat_of(self.who)?.collect();
        let top = table.iter().map(|&(_, threat)| threat).fold(f64::MIN_POSITIVE, f64::max);
        if !table.is_empty() {
            heading(ui, "Threat");
        }
        for (row, &(enemy, threat)) in table.iter().take(MOST_ROWS).enumerate() {
            let fill = if row == 0 { theme::RED } else { theme::FAINT };
            meter(ui, &self.name(enemy), (threat / top) as f32, &number(threat), fill);
        }
        if table.len() > MOST_ROWS {
            ui.label(faint(format!("and {} more", table.len() - MOST_ROWS)));
        }
        Ok(())
    }

    fn sight(
        &self,
        ui: &mut Ui,
        (who, target): (Entity, Entity),
        titles: [&str; 2],
    ) -> Result<(), Error> {
        let why = self.testbed.play.world().explain_sight(who, target)?;
        if why.points().is_empty() && who != self.who {
            return Ok(());
        }
        heading(ui, titles[usize::from(!why.is_seen())]);
        if why.points().is_empty() {
            ui.label(why.to_string());
        }
        why.points()
            .iter()
            .for_each(|point| _ = ui.label(RichText::new(point.to_string()).small()));
        Ok(())
    }

    /// For the hero: how each of the nearest enemies with sight fares.
    fn onlookers(&self, ui: &mut Ui) -> Result<(), Error> {
        let world = self.testbed.play.world();
        let enemies = world.enemies_near(self.who, 100.0)?.into_iter();
        let looks =
            enemies.filter_map(|enemy| Some((enemy, world.explain_sight(enemy, self.who).ok()?)));
        for (row, (enemy, why)) in
            looks.filter(|(_, why)| !why.points().is_empty()).take(3).enumerate()
        {
            if row == 0 {
                heading(ui, "Who sees you");
            }
            let verdict = if why.is_seen() { "sees you" } else { "cannot see you" };
            ui.label(format!("{} {verdict}", self.name(enemy)));
            why.points().iter().for_each(|point| _ = ui.label(faint(point.to_string()).small()));
        }
        Ok(())
    }

    fn events(&self, ui: &mut Ui) {
        let Some(record) = self.testbed.play.journal().of(self.who) else { return };
        heading(ui, "Recent events");
        for &(time, event) in record.events.iter().rev() {
            ui.horizontal_wrapped(|ui| {
                ui.label(faint(format!("{time:.1} s")).small());
                ui.label(RichText::new(sentence(self.testbed.play.runner(), event)).small());
            });
        }
    }
}
