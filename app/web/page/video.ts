import { type Mp4Track, mp4File } from "./mp4";

// H.264 plays everywhere. Its baseline profile, like VP9, keeps the frames in order.
const CODECS = ["avc1.42e034", "vp09.00.51.08"];
const BITS_PER_PIXEL = 0.25;
const MOST_WAITING_FRAMES = 3;

/** Encodes frames with the browser's own encoder. render/export/web/browser_encoder.cpp polls it. */
export class Mp4Encoder {
  /** Why it has failed, or empty. */
  fault = "";
  private encoder?: VideoEncoder;
  private readonly track: Mp4Track;
  private added = 0;
  private isFlushing = false;
  private file: Uint8Array | null = null;

  constructor(
    private readonly rowPixels: number,
    height: number,
    fps: number,
  ) {
    // Encoders need even sides.
    this.track = { width: rowPixels & ~1, height: height & ~1, fps, samples: [] };
    this.configure().catch((fault) => this.fail(fault));
  }

  wantsFrame(): boolean {
    return this.encoder !== undefined && this.encoder.encodeQueueSize < MOST_WAITING_FRAMES;
  }

  add(rgb: Uint8Array): void {
    const { width, height, fps } = this.track;
    const rgbx = new Uint8Array(4 * width * height).fill(255);
    for (let row = 0, to = 0; row < height; ++row) {
      for (let column = 0, from = 3 * row * this.rowPixels; column < width; ++column, from += 3, to += 4) {
        rgbx[to] = rgb[from];
        rgbx[to + 1] = rgb[from + 1];
        rgbx[to + 2] = rgb[from + 2];
      }
    }
    const timestamp = Math.round((1e6 * this.added) / fps);
    const frame = new VideoFrame(rgbx, { format: "RGBX", codedWidth: width, codedHeight: height, timestamp });
    if (this.encoder?.state === "configured")
      this.encoder.encode(frame, { keyFrame: this.added % (2 * fps) === 0 });
    frame.close();
    ++this.added;
  }

  /** The file, once it is ready. */
  finish(): Uint8Array | null {
    if (!this.isFlushing) {
      this.isFlushing = true;
      this.encoder
        ?.flush()
        .then(() => mp4File(this.track).arrayBuffer())
        .then((bytes) => {
          this.file = new Uint8Array(bytes);
        })
        .catch((fault) => this.fail(fault));
    }
    return this.file;
  }

  close(): void {
    if (this.encoder?.state === "configured") this.encoder.close();
  }

  private async configure(): Promise<void> {
    if (typeof VideoEncoder === "undefined")
      throw new Error("it is missing, or this site does not use HTTPS");
    const { width, height, fps } = this.track;
    for (const codec of CODECS) {
      const config = {
        codec,
        width,
        height,
        framerate: fps,
        bitrate: Math.round(BITS_PER_PIXEL * width * height * fps),
      };
      if (!(await VideoEncoder.isConfigSupported(config)).supported) continue;
      const output = (chunk: EncodedVideoChunk, metadata?: EncodedVideoChunkMetadata): void => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        this.track.samples.push({ bytes, isKey: chunk.type === "key" });
        this.track.config ??= metadata?.decoderConfig;
      };
      this.encoder = new VideoEncoder({ output, error: (fault) => this.fail(fault) });
      this.encoder.configure(config);
      return;
    }
    throw new Error(`it takes neither H.264 nor VP9 at ${width}×${height}`);
  }

  private fail(fault: Error): void {
    this.fault = `The browser's video encoder cannot be used: ${fault.message}`;
  }
}
