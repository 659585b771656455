import { Column } from '../timeline/column.ts';

/** Where each chunk of one stream lies, in the stream and in the capture file. */
export class ChunkIndex {
  /** In the stream, ascending. */
  readonly offsets = new Column(Float64Array);
  /** Of the record in the file, ascending. */
  readonly positions = new Column(Float64Array);
  /** Of the record in the file. */
  readonly lengths = new Column(Uint32Array);

  add(offset: number, position: number, length: number): void {
    this.offsets.push(offset);
    this.positions.push(position);
    this.lengths.push(length);
  }
}
