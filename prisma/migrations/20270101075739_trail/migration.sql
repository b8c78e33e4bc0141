-- DropForeignKey
ALTER TABLE "runlens"."RunEvent" DROP CONSTRAINT "RunEvent_runId_fkey";

-- AlterTable
ALTER TABLE "runlens"."Comment" ADD COLUMN     "passage" TEXT;

-- AlterTable
ALTER TABLE "runlens"."File" ADD COLUMN     "uploaderId" TEXT;

-- CreateTable
CREATE TABLE "runlens"."Leftover" (
    "id" BIGSERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "subjectId" TEXT NOT NULL,

    CONSTRAINT "Leftover_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Leftover_kind_id_idx" ON "runlens"."Leftover"("kind", "id");

-- CreateIndex
CREATE INDEX "File_projectId_id_idx" ON "runlens"."File"("projectId", "id");

-- CreateIndex
CREATE INDEX "Run_projectId_status_reviewState_statusAt_idx" ON "runlens"."Run"("projectId", "status", "reviewState", "statusAt");

-- CreateIndex
CREATE INDEX "Run_fileId_idx" ON "runlens"."Run"("fileId");

-- CreateIndex
CREATE INDEX "Run_followsId_idx" ON "runlens"."Run"("followsId");

-- AddForeignKey
ALTER TABLE "runlens"."File" ADD CONSTRAINT "File_uploaderId_fkey" FOREIGN KEY ("uploaderId") REFERENCES "runlens"."User"("id") ON DELETE SET NULL ON UPDATE CASCADE;
