-- AlterTable
ALTER TABLE "runlens"."Worker" ADD COLUMN     "abilities" JSON,
ADD COLUMN     "name" TEXT NOT NULL DEFAULT '';
