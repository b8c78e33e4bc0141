-- AlterTable
ALTER TABLE "runlens"."BlobChunk" ADD COLUMN     "baseId" TEXT;

-- CreateIndex
CREATE INDEX "BlobChunk_baseId_idx" ON "runlens"."BlobChunk"("baseId");

-- AddForeignKey
ALTER TABLE "runlens"."BlobChunk" ADD CONSTRAINT "BlobChunk_baseId_fkey" FOREIGN KEY ("baseId") REFERENCES "runlens"."Blob"("id") ON DELETE CASCADE ON UPDATE CASCADE;
