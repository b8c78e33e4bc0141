/** Something for the person at the terminal to put right. It is printed without a stack. */
export class SetupError extends Error {}
