-- CreateTable
CREATE TABLE "runlens"."Runner" (
    "name" TEXT NOT NULL,
    "seenAt" TIMESTAMPTZ(3) NOT NULL,
    "status" TEXT NOT NULL,

    CONSTRAINT "Runner_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "runlens"."RunnerTurn" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "offer" TEXT NOT NULL,
    "openTo" TEXT[],
    "wantedAt" TIMESTAMPTZ(3) NOT NULL,
    "runner" TEXT,
    "posted" INTEGER NOT NULL DEFAULT 0,
    "post" TEXT,
    "answer" TEXT,

    CONSTRAINT "RunnerTurn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."RunnerChunk" (
    "turnId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "RunnerChunk_pkey" PRIMARY KEY ("turnId","index")
);

-- CreateIndex
CREATE UNIQUE INDEX "RunnerTurn_runId_key" ON "runlens"."RunnerTurn"("runId");

-- AddForeignKey
ALTER TABLE "runlens"."RunnerTurn" ADD CONSTRAINT "RunnerTurn_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "runlens"."RunnerChunk" ADD CONSTRAINT "RunnerChunk_turnId_fkey" FOREIGN KEY ("turnId") REFERENCES "runlens"."RunnerTurn"("id") ON DELETE CASCADE ON UPDATE CASCADE;
