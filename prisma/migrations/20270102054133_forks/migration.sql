-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "forkOfId" TEXT;

-- CreateIndex
CREATE INDEX "Run_forkOfId_idx" ON "runlens"."Run"("forkOfId");

-- AddForeignKey
ALTER TABLE "runlens"."Run" ADD CONSTRAINT "Run_forkOfId_fkey" FOREIGN KEY ("forkOfId") REFERENCES "runlens"."Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;
