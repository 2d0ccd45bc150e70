// Browsers encode video but do not put it into a file. This writes the boxes of ISO/IEC 14496-12 for one track.

export interface Mp4Track {
  width: number;
  height: number;
  fps: number;
  samples: { bytes: Uint8Array<ArrayBuffer>; isKey: boolean }[];
  config?: VideoDecoderConfig;
}

const u16 = (...values: number[]): number[] => values.flatMap((value) => [(value >>> 8) & 255, value & 255]);
const u32s = (values: number[]): number[] => values.flatMap((value) => u16(value >>> 16, value));
const u32 = (...values: number[]): number[] => u32s(values);
const zeros = (count: number): number[] => new Array(count).fill(0);
const ascii = (text: string): number[] => [...new TextEncoder().encode(text)];

function box(type: string, ...parts: number[][]): number[] {
  const body = parts.flat();
  return u32(8 + body.length).concat(ascii(type), body);
}

/** The codes of ITU-T H.273 for the colour spaces that encoders report. 2 means unspecified. */
const COLOUR_CODES: Record<string, number> = { bt709: 1, bt470bg: 5, smpte170m: 6, "iec61966-2-1": 13 };

function sampleEntry({ width, height, config }: Mp4Track): number[] {
  const { primaries, transfer, matrix, fullRange } = config?.colorSpace ?? {};
  const colours = [primaries, transfer, matrix].map((name) => COLOUR_CODES[name ?? ""] ?? 2);
  const picture = [
    zeros(6),
    u16(1),
    zeros(16),
    u16(width, height),
    u32(72 << 16, 72 << 16, 0),
    u16(1),
    zeros(32),
    u16(24, 0xffff),
  ].flat();
  const colour = box("colr", ascii("nclx"), u16(...colours), [fullRange ? 0x80 : 0]);
  if (config?.codec.startsWith("avc1"))
    return box("avc1", picture, box("avcC", [...new Uint8Array(config.description as ArrayBuffer)]), colour);
  // Profile 0, level 5.1, 8 bits, 4:2:0.
  return box(
    "vp09",
    picture,
    box("vpcC", u32(1 << 24), [0, 51, fullRange ? 0x83 : 0x82], colours, u16(0)),
    colour,
  );
}

/** Time is counted in frames. The samples lie in one chunk, from `offset` in the file on. */
function movie(track: Mp4Track, offset: number): number[] {
  const { width, height, fps, samples } = track;
  const count = samples.length;
  const keys = samples.flatMap((sample, i) => (sample.isKey ? [i + 1] : []));
  const identity = u32(1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30);
  const table = box(
    "stbl",
    box("stsd", u32(0, 1), sampleEntry(track)),
    box("stts", u32(0, 1, count, 1)),
    box("stss", u32(0, keys.length), u32s(keys)),
    box("stsc", u32(0, 1, 1, count, 1)),
    box("stsz", u32(0, 0, count), u32s(samples.map((sample) => sample.bytes.length))),
    box("stco", u32(0, 1, offset)),
  );
  const media = box(
    "mdia",
    box("mdhd", u32(0, 0, 0, fps, count), u16(0x55c4, 0)), // the language is "und"
    box("hdlr", u32(0, 0), ascii("vide"), zeros(13)),
    box(
      "minf",
      box("vmhd", u32(1), zeros(8)),
      box("dinf", box("dref", u32(0, 1), box("url ", u32(1)))),
      table,
    ),
  );
  return box(
    "moov",
    box("mvhd", u32(0, 0, 0, fps, count, 1 << 16), u16(1 << 8), zeros(10), identity, zeros(24), u32(2)),
    box(
      "trak",
      box("tkhd", u32(3, 0, 0, 1, 0, count), zeros(16), identity, u32(width << 16, height << 16)),
      media,
    ),
  );
}

export function mp4File(track: Mp4Track): Blob {
  const kind = box("ftyp", ascii("isom"), u32(0), ascii("isommp41"));
  const data = track.samples.map((sample) => sample.bytes);
  const dataHeader = u32(data.reduce((size, bytes) => size + bytes.length, 8)).concat(ascii("mdat"));
  const offset = kind.length + movie(track, 0).length + dataHeader.length;
  return new Blob([Uint8Array.from(kind.concat(movie(track, offset), dataHeader)), ...data]);
}
