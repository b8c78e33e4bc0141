-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "parentId" TEXT,
ADD COLUMN     "role" TEXT,
ADD COLUMN     "waitsFor" TEXT,
ADD COLUMN     "wakeAt" TIMESTAMPTZ(3);

-- CreateTable
CREATE TABLE "runlens"."Spending" (
    "day" DATE NOT NULL,
    "runId" TEXT NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Spending_pkey" PRIMARY KEY ("day","runId")
);

-- CreateTable
CREATE TABLE "runlens"."Note" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "runId" TEXT,
    "proposalKey" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "acceptedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Note_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Note_proposalKey_key" ON "runlens"."Note"("proposalKey");

-- CreateIndex
CREATE INDEX "Note_projectId_idx" ON "runlens"."Note"("projectId");

-- CreateIndex
CREATE INDEX "Note_runId_idx" ON "runlens"."Note"("runId");

-- CreateIndex
CREATE INDEX "Run_parentId_idx" ON "runlens"."Run"("parentId");

-- AddForeignKey
ALTER TABLE "runlens"."Run" ADD CONSTRAINT "Run_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Note" ADD CONSTRAINT "Note_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "runlens"."Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Note" ADD CONSTRAINT "Note_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;
