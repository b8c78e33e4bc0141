/** The project that this browser used last. It only chooses where a new tab opens. */
export const PROJECT_COOKIE = "runlens-project";

export function rememberProject(id: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain-http hosts
  document.cookie = `${PROJECT_COOKIE}=${id}; path=/; max-age=31536000; samesite=lax`;
}
