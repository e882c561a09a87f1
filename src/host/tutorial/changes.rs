//! What a stage's code changes from the stage before.

use similar::{Algorithm, ChangeTag, capture_diff_slices, diff_ratio, group_diff_ops};

use super::Lesson;

/// The unchanged lines shown on each side of a change.
const CONTEXT: usize = 2;
/// Programs with less than this share of their lines in common are not compared.
const RELATED: f32 = 0.5;

/// A line of a listing. Numbers are those of the cart's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Added(usize, String),
    Kept(usize, String),
    Removed(String),
    /// Unchanged lines are left out here.
    Gap,
}

/// The lesson's changes in their context, or all its code if it starts a new program.
pub fn changes(before: Option<&Lesson>, lesson: &Lesson) -> Vec<Row> {
    let (old, new) = (
        before.map_or(&[][..], |before| &before.code),
        &lesson.code[..],
    );
    let steps = capture_diff_slices(Algorithm::Patience, old, new);
    if before.is_some() && diff_ratio(&steps, old.len(), new.len()) < RELATED {
        return changes(None, lesson);
    }
    let row = |change: similar::Change<String>| {
        let number = lesson.first_line + change.new_index().unwrap_or_default();
        match change.tag() {
            ChangeTag::Insert => Row::Added(number, change.value()),
            ChangeTag::Equal => Row::Kept(number, change.value()),
            ChangeTag::Delete => Row::Removed(change.value()),
        }
    };
    let hunks: Vec<Vec<Row>> = group_diff_ops(steps, CONTEXT)
        .iter()
        .map(|hunk| {
            hunk.iter()
                .flat_map(|step| step.iter_changes(old, new))
                .map(row)
                .collect()
        })
        .collect();
    hunks.join(&Row::Gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::tutorial::lessons;

    fn added(rows: &[Row]) -> usize {
        rows.iter()
            .filter(|row| matches!(row, Row::Added(..)))
            .count()
    }

    #[test]
    fn a_changed_line_shows_as_old_then_new() {
        let lessons = lessons();
        let rows = changes(Some(&lessons[3]), &lessons[4]);
        assert_eq!((rows.len(), added(&rows)), (10, 5));
        assert_eq!(rows[2], Row::Removed(" local dx,dy,dz=0,0,1".into()));
        let Row::Added(number, line) = &rows[7] else {
            panic!("{rows:?}")
        };
        assert_eq!(line, " local dx,dy,dz=-cam_z*turn,0,1");
        assert_eq!(line, &lessons[4].code[number - lessons[4].first_line]);
    }

    #[test]
    fn each_stage_is_a_small_step_and_the_last_stands_alone() {
        let lessons = lessons();
        for pair in lessons[..13].windows(2) {
            let added = added(&changes(Some(&pair[0]), &pair[1]));
            assert!(
                (1..100).contains(&added),
                "{} adds {added} lines",
                pair[1].name
            );
        }
        let rows = changes(Some(&lessons[12]), &lessons[13]);
        assert_eq!([rows.len(), added(&rows)], [lessons[13].code.len(); 2]);
    }
}
