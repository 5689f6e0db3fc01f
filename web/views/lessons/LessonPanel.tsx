import { leaveLesson, linkTo, type OpenLesson, turnTo } from "../../state/lessons.ts";
import { files, recipe } from "../../state/project.ts";
import { saveBlob } from "../../state/saving.ts";
import { watch } from "../../state/watching.ts";
import { Menu } from "../controls/fields.tsx";
import { Icon, IconButton } from "../controls/Icon.tsx";
import { SqlButton } from "../sql/SqlButton.tsx";
import "./lessons.css";

export function LessonPanel({ number, lesson, page, isLast }: OpenLesson) {
  const shown = lesson.pages[page];
  const lastStep = recipe.value.steps.at(-1);
  const isUnchecked = shown?.watch === "unchecked";
  const isWatchable = lastStep?.op === "merge" || lastStep?.op === "join";
  const goOn = () => {
    if (page + 1 < lesson.pages.length) turnTo(page + 1);
    else if (isLast) leaveLesson();
    else location.hash = linkTo(number + 1);
  };
  return (
    <aside class="lesson" aria-label="Lesson">
      <div class="lesson-title">
        <div>
          <small>
            Lesson {number} · {page + 1} of {lesson.pages.length}
          </small>
          <h2>{lesson.title}</h2>
        </div>
        <IconButton icon="close" label="Leave the lesson" onClick={leaveLesson} />
      </div>
      <div class="lesson-page" aria-live="polite">
        <p>{shown?.text}</p>
        {shown?.task && (
          <p class="task">
            <strong>Try it</strong> {shown.task}
          </p>
        )}
        {shown?.ssis && (
          <p class="in-ssis">
            <strong>In SSIS</strong> {shown.ssis}
          </p>
        )}
      </div>
      {shown?.watch && isWatchable && (
        <button type="button" onClick={() => watch(lastStep, isUnchecked)}>
          <Icon name="play" /> {isUnchecked ? "Watch it run unchecked" : "Watch this step"}
        </button>
      )}
      {lastStep && <SqlButton label="Show the T-SQL" />}
      <div class="row lesson-moves">
        <button type="button" aria-disabled={page === 0} onClick={() => turnTo(page - 1)}>
          Previous
        </button>
        <button type="button" class="primary" onClick={goOn}>
          {page + 1 < lesson.pages.length ? "Next" : isLast ? "Finish" : "Next lesson"}
        </button>
      </div>
      <Menu
        label="Save a lesson file"
        choices={[...new Set(files.value.values())].map((file) => [file, file.name] as const)}
        onChoose={(file) => saveBlob(file, file.name)}
      />
    </aside>
  );
}
