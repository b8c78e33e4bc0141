-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "runlens"."Carried" (
    "runId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "files" JSON NOT NULL,

    CONSTRAINT "Carried_pkey" PRIMARY KEY ("runId")
);

-- AddForeignKey
ALTER TABLE "runlens"."Carried" ADD CONSTRAINT "Carried_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
