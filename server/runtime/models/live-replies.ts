/** The replies that are arriving in this process, by the event that started each. None of it is stored. */
export class LiveReplies {
  private readonly arriving = new Map<string, () => string>();

  /** Returns the function that withdraws it. */
  show(runId: string, seq: number, soFar: () => string): () => void {
    const id = `${runId} ${seq}`;
    this.arriving.set(id, soFar);
    return () => void this.arriving.delete(id);
  }

  soFar(runId: string, seq: number): string | undefined {
    return this.arriving.get(`${runId} ${seq}`)?.();
  }
}
