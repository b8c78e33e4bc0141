import type { Party } from "../fair-line";
import { FLAGS, type Job } from "../store/queue";

// A run keeps its source in memory while it works.
const BYTES_PER_PLACE = 256 * 1024;
// Enough to keep the threads and the providers busy. More would only spend their time limits in line.
const MOST_RUNS_IN_LINE = 4;

export interface Occupant extends Party {
  readonly job: Job;
}

/**
 * The flags of the jobs that a worker holding these runs leaves in the queue. A project gets more places only
 * while it has fewer than are free, so however many projects are busy, a newcomer finds room.
 */
export function declinedFlags(places: number, occupants: Iterable<Occupant>): string[] {
  const projects = new Map<string, { places: number; inLine: number }>();
  for (const { projectId, waiting, job } of occupants) {
    const project = projects.get(projectId) ?? { places: 0, inLine: 0 };
    const taken = 1 + Math.floor(job.sourceBytes / BYTES_PER_PLACE);
    projects.set(projectId, { places: project.places + taken, inLine: project.inLine + Math.sign(waiting) });
  }
  // A large source may take its project past its half. The others must not pay for that.
  const free = [...projects.values()].reduce(
    (left, project) => left - Math.min(project.places, places / 2),
    places,
  );
  if (free <= 0) return [FLAGS.all];
  return [...projects].flatMap(([projectId, project]) => {
    if (project.places >= free) return FLAGS.any + projectId;
    return project.inLine >= MOST_RUNS_IN_LINE ? FLAGS.new + projectId : [];
  });
}
