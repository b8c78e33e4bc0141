import type { Store } from "../../../store";
import type { Actor } from "../../access";
import { audit } from "../../audit";
import { Refusal } from "../../refusal";
import type { RequirementDetail } from "../../shapes/delivery";
import { lockRequirement, notNow, readRequirement } from "../records";
import type { Requirements } from "../requirements";

/** What a person can ask of a requirement's publication. Each only makes it due: a `Publisher` does the work. */
export class Publications {
  constructor(private readonly parts: { store: Store; requirements: Requirements }) {}

  async retry(actor: Actor, id: string): Promise<RequirementDetail> {
    await this.parts.store.prisma.$transaction(async (tx) => {
      const requirement = await lockRequirement(tx, { id, projectId: actor.projectId });
      const publication = requirement.change?.publication;
      if (requirement.outcome === "dropped" || publication?.state !== "failed")
        throw notNow(requirement, "There is no failed publication to try again.");
      await tx.publication.update({
        where: { id: publication.id },
        data: { state: "pending", error: null, attempts: 0, nextAt: new Date() },
      });
      await audit(tx, actor, "requirement.republished", { requirementId: id });
    });
    return this.parts.requirements.get(actor, id);
  }

  async refresh(actor: Actor, id: string): Promise<RequirementDetail> {
    const { prisma } = this.parts.store;
    const { change } = await readRequirement(prisma, { id, projectId: actor.projectId });
    if (!change?.publication?.pullRequest)
      throw new Refusal("wrong_state", "There is no pull request to look at.");
    await prisma.publication.updateMany({
      where: { id: change.publication.id },
      data: { attempts: 0, nextAt: new Date() },
    });
    return this.parts.requirements.get(actor, id);
  }
}
