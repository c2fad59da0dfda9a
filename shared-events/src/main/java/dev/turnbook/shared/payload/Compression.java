package dev.turnbook.shared.payload;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** How stored content is packed: one zstd frame. */
public final class Compression {
  // Setting up a context costs more than packing a small payload, so idle ones are kept.
  private static final Queue<ZstdCompressCtx> PACKERS = new ArrayBlockingQueue<>(8);
  private static final Queue<ZstdDecompressCtx> UNPACKERS = new ArrayBlockingQueue<>(8);

  private Compression() {}

  public static byte[] pack(byte[] bytes) {
    ZstdCompressCtx packer =
        Objects.requireNonNullElseGet(PACKERS.poll(), () -> new ZstdCompressCtx().setLevel(1));
    try {
      return packer.compress(bytes);
    } finally {
      if (!PACKERS.offer(packer)) {
        packer.close();
      }
    }
  }

  public static byte[] unpack(byte[] packed) {
    ZstdDecompressCtx unpacker =
        Objects.requireNonNullElseGet(UNPACKERS.poll(), ZstdDecompressCtx::new);
    try {
      return unpacker.decompress(packed, Math.toIntExact(Zstd.getFrameContentSize(packed)));
    } finally {
      if (!UNPACKERS.offer(unpacker)) {
        unpacker.close();
      }
    }
  }
}
