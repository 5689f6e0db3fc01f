import { useState } from "preact/hooks";
import { engineFailure } from "../../engine/execution.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { mishap } from "../../state/announcements.ts";
import { linkTo, loadLessons } from "../../state/lessons.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { OfflineLinks } from "../shell/OfflineLinks.tsx";
import "./lessons.css";

export function LessonsButton() {
  const [lessons, setLessons] = useState<Lesson[]>();
  const close = () => setLessons(undefined);
  const open = () =>
    loadLessons().then(setLessons, (error) => {
      mishap.value = engineFailure(error);
    });
  return (
    <>
      <button type="button" class="quiet" onClick={open}>
        Tutorials
      </button>
      {lessons && (
        <Dialog title="Tutorials" closeLabel="Close" onClose={close}>
          <p class="muted">
            SSIS's Merge and Merge Join, on the real engine. Your own work waits until you return.
          </p>
          <ol class="lesson-list">
            {lessons.map(({ title, summary }, at) => (
              <li key={title}>
                <a href={linkTo(at + 1)} onClick={close}>
                  <strong>{title}</strong> <small>{summary}</small>
                </a>
              </li>
            ))}
          </ol>
          <OfflineLinks />
        </Dialog>
      )}
    </>
  );
}
