const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled";

/**
 * Notes where the focus is, and returns what puts it back without scrolling. If that control has gone by then, the
 * focus goes to the next entry of its list, or else to the nearest control around it.
 */
export function rememberFocus(): () => void {
  const held = document.activeElement;
  const around: Element[] = [];
  for (let place = held; place && place !== document.body; place = place.parentElement) {
    around.push(place);
    if (place.matches("li") && place.nextElementSibling) around.push(place.nextElementSibling);
  }
  return () => {
    for (const place of around.filter(({ isConnected }) => isConnected)) {
      for (const control of [...(place === held ? [held] : []), ...place.querySelectorAll(CONTROLS)]) {
        if (control instanceof HTMLElement || control instanceof SVGElement)
          control.focus({ preventScroll: true });
        if (document.activeElement === control) return;
      }
    }
  };
}

/** Whether the focused control was removed. In a dialog, the focus then falls to the dialog itself. */
export function focusIsLost(): boolean {
  return document.activeElement?.matches("body, [role=dialog]") ?? true;
}
