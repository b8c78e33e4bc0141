-- CreateTable
CREATE TABLE "runlens"."Notice" (
    "id" TEXT NOT NULL,
    "destination" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "runId" TEXT,
    "detail" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "state" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "error" TEXT,

    CONSTRAINT "Notice_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "runlens"."NoticeChannel" (
    "destination" TEXT NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "sweptAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "freeAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "NoticeChannel_pkey" PRIMARY KEY ("destination")
);

-- CreateIndex
CREATE INDEX "Notice_destination_state_at_idx" ON "runlens"."Notice"("destination", "state", "at");

-- CreateIndex
CREATE INDEX "Notice_runId_idx" ON "runlens"."Notice"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Notice_destination_cause_key" ON "runlens"."Notice"("destination", "cause");

-- AddForeignKey
ALTER TABLE "runlens"."Notice" ADD CONSTRAINT "Notice_runId_fkey" FOREIGN KEY ("runId") REFERENCES "runlens"."Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
