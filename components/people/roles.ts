import { type Role, roleSchema } from "@/server/workbench/shapes/access";

export const ROLES: Record<Role, { title: string; can: string }> = {
  viewer: { title: "Viewer", can: "A viewer reads and downloads everything in the project." },
  member: { title: "Member", can: "A member uploads files, starts runs, edits drafts and comments." },
  reviewer: {
    title: "Reviewer",
    can: "A reviewer does what a member does, and decides on drafts, external calls and notes.",
  },
  admin: {
    title: "Admin",
    can: "An admin does what a reviewer does, manages members, reads the audit trail and deletes.",
  },
};

export const ROLE_OPTIONS = roleSchema.options.map((value) => ({ value, label: ROLES[value].title }));
