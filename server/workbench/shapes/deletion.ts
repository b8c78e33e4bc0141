/** `GET …/deletion` of a run, a file, a requirement or a project: what deleting it would do. */
export interface DeletionPlan {
  /** Why the person asking cannot delete it, if they cannot. */
  refusal: string | null;
  /** With the thing itself. */
  goes: {
    files: number;
    runs: number;
    /** Of all the runs here, those that have not ended, and are stopped. */
    underWay: number;
    followUps: number;
    questions: number;
    childRuns: number;
    evaluations: number;
    trials: number;
    revisions: number;
    comments: number;
    /** Those in force. */
    approvals: number;
    notes: number;
    requirements: number;
    members: number;
  };
  /** In sentences. */
  stays: string[];
}
