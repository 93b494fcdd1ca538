// Makes a double click or a held Enter act only once. Many buttons put something new under the pointer or the focus
// (the next pair, the next suggestion, a dialog), and the second activation would act on it before the user has seen
// it.

const CONTROL_SELECTOR = 'button, a, summary, [role=button], [role=link], [role=menuitem]'
/** Marks a control that stores nothing and is meant to be pressed in quick succession, such as "Next work". */
const REPEATABLE_SELECTOR = '[data-repeatable]'
/** How far the pointer may move between the two clicks of a double click. */
const MAX_DRIFT_PIXELS = 5

const targetIsInside = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null

function suppressEvent(event: Event): void {
  event.preventDefault()
  event.stopImmediatePropagation()
}

export function guardAgainstDoubleActivation(): void {
  /** The first click of the latest gesture, if it pressed a control. */
  let firstClick: MouseEvent | undefined

  // `detail` is the system's click count, so it respects the user's double-click speed. It is 0 for a key press.
  function onClick(event: MouseEvent): void {
    if (event.detail <= 1) firstClick = targetIsInside(event, CONTROL_SELECTOR) ? event : undefined
    else if ((firstClick || targetIsInside(event, CONTROL_SELECTOR)) && !targetIsInside(event, REPEATABLE_SELECTOR))
      suppressEvent(event)
  }

  // A dialog closes on a pointerdown outside it, and pointer events have no click count. So a press at the position of
  // the click that opened the dialog is treated as the second half of a double click.
  function onPointerDown(event: PointerEvent): void {
    if (!firstClick || !targetIsInside(event, '.modal-shade')) return
    const distance = Math.hypot(event.clientX - firstClick.clientX, event.clientY - firstClick.clientY)
    if (distance <= MAX_DRIFT_PIXELS) suppressEvent(event)
  }

  // The second press would otherwise select whatever has appeared under the pointer, which may be the whole page.
  function onMouseDown(event: MouseEvent): void {
    if (firstClick && event.detail > 1) event.preventDefault()
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.repeat && event.key === 'Enter' && !targetIsInside(event, `textarea, ${REPEATABLE_SELECTOR}`))
      suppressEvent(event)
  }

  window.addEventListener('click', onClick, { capture: true })
  window.addEventListener('pointerdown', onPointerDown, { capture: true })
  window.addEventListener('mousedown', onMouseDown, { capture: true })
  window.addEventListener('keydown', onKeyDown, { capture: true })
}
