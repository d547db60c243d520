/**
 * The first click of a double click often puts another control under the pointer, which the second
 * must not press. A control that is meant to be clicked quickly has `data-repeats`.
 */
export function ignoreDoubleClick(event) {
  const control = event.target.closest("button, a");
  if (event.detail > 1 && control && !control.hasAttribute("data-repeats")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
