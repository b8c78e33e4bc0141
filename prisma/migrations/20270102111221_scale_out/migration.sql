-- AlterTable
ALTER TABLE "runlens"."Worker" DROP COLUMN "queuePool";

-- CreateTable
CREATE TABLE "runlens"."RelayedReply" (
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "askedAt" TIMESTAMPTZ(3) NOT NULL,
    "text" TEXT,
    "characters" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "RelayedReply_pkey" PRIMARY KEY ("runId","seq")
);

-- AddForeignKey
ALTER TABLE "runlens"."RelayedReply" ADD CONSTRAINT "RelayedReply_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
