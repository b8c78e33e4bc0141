-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "afterId" TEXT,
ADD COLUMN     "parentId" TEXT,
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

-- CreateTable
CREATE TABLE "runlens"."Evaluation" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "request" JSON NOT NULL,
    "notes" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."Trial" (
    "runId" TEXT NOT NULL,
    "evaluationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "case" INTEGER NOT NULL,
    "variant" INTEGER NOT NULL,
    "measures" JSON,

    CONSTRAINT "Trial_pkey" PRIMARY KEY ("runId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Note_proposalKey_key" ON "runlens"."Note"("proposalKey");

-- CreateIndex
CREATE INDEX "Note_projectId_idx" ON "runlens"."Note"("projectId");

-- CreateIndex
CREATE INDEX "Note_runId_idx" ON "runlens"."Note"("runId");

-- CreateIndex
CREATE INDEX "Evaluation_projectId_id_idx" ON "runlens"."Evaluation"("projectId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Trial_evaluationId_position_key" ON "runlens"."Trial"("evaluationId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Run_afterId_key" ON "runlens"."Run"("afterId");

-- CreateIndex
CREATE INDEX "Run_parentId_idx" ON "runlens"."Run"("parentId");

-- AddForeignKey
ALTER TABLE "runlens"."Run" ADD CONSTRAINT "Run_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Run" ADD CONSTRAINT "Run_afterId_fkey" FOREIGN KEY ("afterId") REFERENCES "runlens"."Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Note" ADD CONSTRAINT "Note_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "runlens"."Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Note" ADD CONSTRAINT "Note_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Evaluation" ADD CONSTRAINT "Evaluation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "runlens"."Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Trial" ADD CONSTRAINT "Trial_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Trial" ADD CONSTRAINT "Trial_evaluationId_fkey" FOREIGN KEY ("evaluationId") REFERENCES "runlens"."Evaluation"("id") ON DELETE CASCADE ON UPDATE CASCADE;
