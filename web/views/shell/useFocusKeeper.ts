import { useEffect } from "preact/hooks";

/**
 * A button often goes away when it is used, such as a notice's fix. The focus then moves to the
 * nearest thing around it that is left, so that the keyboard does not start from the top again.
 */
export function useFocusKeeper(): void {
  useEffect(() => {
    let path: EventTarget[] = [];
    const onFocus = (event: FocusEvent) => {
      path = event.composedPath();
    };
    const observer = new MutationObserver(() => {
      const [focused, ...around] = path.filter((target) => target instanceof HTMLElement);
      const isUsable = (element: HTMLElement) => element.isConnected && !element.closest("[inert]");
      if (
        !focused ||
        isUsable(focused) ||
        ![document.body, focused].includes(document.activeElement as HTMLElement)
      )
        return;
      const heir = around.find((element) => isUsable(element) && element.matches("section, main"));
      heir?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["inert"] });
    addEventListener("focusin", onFocus);
    return () => {
      observer.disconnect();
      removeEventListener("focusin", onFocus);
    };
  }, []);
}
