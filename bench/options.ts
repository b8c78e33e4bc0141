export interface Options {
  folder: string;
  python?: string;
  rows?: number;
  sizes?: number[];
}
