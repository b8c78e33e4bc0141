/** What each entry of the audit trail says that someone did. */
export const AUDIT_ACTIONS = {
  "account.signed_in": "signed in",
  "account.renamed": "changed their name",
  "account.password_changed": "set a new password",
  "account.reset_offered": "made a link to reset a password",
  "account.recovered": "recovered the owner's access",
  "token.created": "made an API token",
  "token.revoked": "revoked an API token",
  "invitation.created": "invited someone",
  "invitation.revoked": "withdrew an invitation",
  "invitation.accepted": "accepted an invitation",
  "member.changed": "changed a member's role",
  "member.removed": "removed a member",
  "project.created": "made the project",
  "project.changed": "changed the project's settings",
  "project.deleted": "deleted the project",

  "file.uploaded": "uploaded a file",
  "file.deleted": "deleted a file",
  "run.started": "started a run",
  "run.cancelled": "cancelled a run",
  "run.resumed": "answered or resumed a run",
  "run.exported": "downloaded a run with its source",
  "run.deleted": "deleted a run",

  "revision.saved": "edited a draft",
  "revision.undone": "undid an edit",
  "review.decided": "decided on a draft",
  "review.resubmitted": "resubmitted a draft",
} as const;
export type AuditAction = keyof typeof AUDIT_ACTIONS;

/** Ids, numbers and fixed words, never users' text: the trail outlasts what it is about. */
export type AuditDetails = Record<string, string | number | boolean>;
