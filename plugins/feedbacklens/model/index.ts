import { lessonTask } from "./lesson";
import { sampleTask } from "./sample";

export { estimateModelUse } from "./estimate";
export { learnWithModel } from "./learn";
export { wordItems } from "./wording";

export const modelTasks = [sampleTask, lessonTask];
