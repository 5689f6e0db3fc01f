import { useEffect } from "preact/hooks";
import { announcement, mishap } from "../../state/announcements.ts";
import { project } from "../../state/project.ts";
import { IconButton } from "../controls/Icon.tsx";
import { Notice } from "../result/Notices.tsx";

const dismissMishap = () => {
  mishap.value = undefined;
};

export function Mishap() {
  if (!mishap.value) return null;
  return (
    <div class="mishap">
      <Notice diagnostic={mishap.value} isError onFixed={dismissMishap}>
        <IconButton icon="close" label="Dismiss the error" onClick={dismissMishap} />
      </Notice>
    </div>
  );
}

const dismissToast = () => {
  announcement.value = undefined;
};

export function Toast() {
  const shown = announcement.value;
  // Its action would undo whatever the user has done since, so the next change dismisses it.
  useEffect(() => {
    const shownFor = project.peek();
    return shown && project.subscribe((now) => now !== shownFor && dismissToast());
  }, [shown]);
  return (
    <div role="status" class="toast-place">
      {shown && (
        <div class="toast">
          <span>{shown.text}</span>
          {shown.action && (
            <button type="button" onClick={shown.action.run}>
              {shown.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
