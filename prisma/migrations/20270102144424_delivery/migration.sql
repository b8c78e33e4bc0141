-- AlterTable
ALTER TABLE "runlens"."Project" ADD COLUMN     "lastRequirement" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "runlens"."Run" ADD COLUMN     "employeeId" TEXT;

-- AlterTable
ALTER TABLE "runlens"."Spending" ADD COLUMN     "employeeId" TEXT;

-- CreateTable
CREATE TABLE "runlens"."Requirement" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "responsibleId" TEXT NOT NULL,
    "fromItem" BOOLEAN NOT NULL DEFAULT false,
    "obstacle" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "outcome" TEXT,
    "closedAt" TIMESTAMPTZ(3),
    "closedById" TEXT,
    "reason" TEXT,

    CONSTRAINT "Requirement_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."Evidence" (
    "requirementId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "itemId" TEXT NOT NULL,
    "quotes" JSON NOT NULL,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("requirementId")
);

-- CreateTable
CREATE TABLE "runlens"."Task" (
    "runId" TEXT NOT NULL,
    "requirementId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "restsOn" TEXT,
    "runtime" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "maxTokens" DOUBLE PRECISION NOT NULL,
    "maxCost" DOUBLE PRECISION,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("runId")
);

-- CreateTable
CREATE TABLE "runlens"."Publication" (
    "id" TEXT NOT NULL,
    "requirementId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'pending',
    "branch" TEXT,
    "commit" TEXT,
    "pullNumber" INTEGER,
    "pullUrl" TEXT,
    "pullState" TEXT,
    "ci" TEXT NOT NULL DEFAULT 'none',
    "checks" JSONB NOT NULL DEFAULT '[]',
    "checkedAt" TIMESTAMPTZ(3),
    "nextAt" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "leaseToken" TEXT,
    "leaseUntil" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Publication_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."Employee" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "duty" TEXT NOT NULL,
    "repositories" TEXT[],
    "capabilities" TEXT[],
    "monthlyTokens" DOUBLE PRECISION,
    "monthlyCost" DOUBLE PRECISION,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "retiredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Employee_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."Posting" (
    "employeeId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,

    CONSTRAINT "Posting_pkey" PRIMARY KEY ("employeeId","projectId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Requirement_projectId_number_key" ON "runlens"."Requirement"("projectId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Evidence_runId_itemId_key" ON "runlens"."Evidence"("runId", "itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Task_requirementId_position_key" ON "runlens"."Task"("requirementId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Publication_runId_key" ON "runlens"."Publication"("runId");

-- CreateIndex
CREATE INDEX "Publication_requirementId_idx" ON "runlens"."Publication"("requirementId");

-- CreateIndex
CREATE INDEX "Publication_nextAt_idx" ON "runlens"."Publication"("nextAt");

-- CreateIndex
CREATE INDEX "Posting_projectId_idx" ON "runlens"."Posting"("projectId");

-- CreateIndex
CREATE INDEX "Run_employeeId_status_idx" ON "runlens"."Run"("employeeId", "status");

-- CreateIndex
CREATE INDEX "Spending_employeeId_day_idx" ON "runlens"."Spending"("employeeId", "day");

-- AddForeignKey
ALTER TABLE "runlens"."Run" ADD CONSTRAINT "Run_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "runlens"."Employee"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Requirement" ADD CONSTRAINT "Requirement_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "runlens"."Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Requirement" ADD CONSTRAINT "Requirement_responsibleId_fkey" FOREIGN KEY ("responsibleId") REFERENCES "runlens"."User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Requirement" ADD CONSTRAINT "Requirement_closedById_fkey" FOREIGN KEY ("closedById") REFERENCES "runlens"."User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Evidence" ADD CONSTRAINT "Evidence_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "runlens"."Requirement"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Evidence" ADD CONSTRAINT "Evidence_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Task" ADD CONSTRAINT "Task_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Task" ADD CONSTRAINT "Task_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "runlens"."Requirement"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Publication" ADD CONSTRAINT "Publication_requirementId_fkey" FOREIGN KEY ("requirementId") REFERENCES "runlens"."Requirement"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Publication" ADD CONSTRAINT "Publication_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Posting" ADD CONSTRAINT "Posting_employeeId_fkey" FOREIGN KEY ("employeeId") REFERENCES "runlens"."Employee"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."Posting" ADD CONSTRAINT "Posting_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "runlens"."Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
