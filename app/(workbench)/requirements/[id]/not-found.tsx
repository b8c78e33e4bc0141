export { NoSuchRequirement as default } from "@/components/requirements/no-such-requirement";
