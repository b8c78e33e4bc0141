-- DropIndex
DROP INDEX "runlens"."Fault_projectId_kind_name_runId_idx";

-- DropIndex
DROP INDEX "runlens"."Run_projectId_status_reviewState_statusAt_idx";

-- CreateIndex
CREATE INDEX "Fault_name_idx" ON "runlens"."Fault"("projectId", "kind", "name", "runId", "runCreatedAt", "count");

-- CreateIndex
CREATE INDEX "Run_inbox_idx" ON "runlens"."Run"("projectId", "status", "reviewState", "statusAt", "role", "authorId");
