export interface Options {
  folder: string;
  python?: string;
  node?: string;
  rounds?: number;
  rows?: number;
  sizes?: number[];
}
