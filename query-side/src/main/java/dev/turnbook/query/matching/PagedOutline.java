package dev.turnbook.query.matching;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * An outline in pages, which are read as they are needed: the count of messages, then the messages,
 * then a hash table of wordings.
 */
public final class PagedOutline implements Outline {
  private static final int MESSAGES_PER_PAGE = 128;
  private static final int MESSAGE_BYTES = 9;
  private static final int ENTRY_BYTES = 25;
  private static final byte QUESTION = 0;
  private static final byte REPLY = 1;
  private static final byte BOTH = 2;

  private final Map<Integer, ByteBuffer> read = new HashMap<>();
  private final IntFunction<byte[]> pages;
  private final int size;

  public PagedOutline(IntFunction<byte[]> pages) {
    this.pages = pages;
    this.size = ByteBuffer.wrap(pages.apply(0)).getInt();
  }

  public static List<byte[]> pages(TranscriptOutline transcript) {
    int size = transcript.size();
    List<ByteArrayOutputStream> pages =
        Stream.generate(ByteArrayOutputStream::new).limit(1 + 2L * sectionPages(size)).toList();
    pages.get(0).writeBytes(ByteBuffer.allocate(4).putInt(size).array());
    for (int i = 0; i < size; i++) {
      pages
          .get(pageOfMessage(i))
          .writeBytes(
              ByteBuffer.allocate(MESSAGE_BYTES)
                  .put((byte) (transcript.isFromUser(i) ? 1 : 0))
                  .putInt(transcript.startByte(i))
                  .putInt(transcript.endByte(i))
                  .array());
    }
    transcript.questions().forEach((user, places) -> write(pages, size, QUESTION, user, 0, places));
    transcript.replies().forEach((reply, places) -> write(pages, size, REPLY, reply, 0, places));
    transcript
        .exchanges()
        .forEach((both, places) -> write(pages, size, BOTH, both.user(), both.reply(), places));
    return pages.stream().map(ByteArrayOutputStream::toByteArray).toList();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isFromUser(int index) {
    return page(pageOfMessage(index)).get(offsetOfMessage(index)) == 1;
  }

  @Override
  public int startByte(int index) {
    return page(pageOfMessage(index)).getInt(offsetOfMessage(index) + 1);
  }

  @Override
  public int endByte(int index) {
    return page(pageOfMessage(index)).getInt(offsetOfMessage(index) + 5);
  }

  @Override
  public List<Place> ofQuestion(Exchange turn) {
    return find(QUESTION, turn.user(), 0);
  }

  @Override
  public List<Place> ofReply(Exchange turn) {
    return find(REPLY, turn.reply(), 0);
  }

  @Override
  public List<Place> ofBoth(Exchange turn) {
    return find(BOTH, turn.user(), turn.reply());
  }

  private static void write(
      List<ByteArrayOutputStream> pages,
      int size,
      byte kind,
      long wording,
      long second,
      List<Place> places) {
    for (Place place : places) {
      pages
          .get(pageOfWording(wording, size))
          .writeBytes(
              ByteBuffer.allocate(ENTRY_BYTES)
                  .put(kind)
                  .putLong(wording)
                  .putLong(second)
                  .putInt(place.first())
                  .putInt(place.last())
                  .array());
    }
  }

  private List<Place> find(byte kind, long wording, long second) {
    ByteBuffer page = page(pageOfWording(wording, size));
    List<Place> places = new ArrayList<>();
    for (int at = 0; at < page.limit(); at += ENTRY_BYTES) {
      if (page.get(at) == kind
          && page.getLong(at + 1) == wording
          && page.getLong(at + 9) == second) {
        places.add(new Place(page.getInt(at + 17), page.getInt(at + 21)));
      }
    }
    return places;
  }

  private ByteBuffer page(int number) {
    return read.computeIfAbsent(number, unread -> ByteBuffer.wrap(pages.apply(unread)));
  }

  /** The messages and the wordings each have this many. */
  private static int sectionPages(int size) {
    return size / MESSAGES_PER_PAGE + 1;
  }

  private static int pageOfMessage(int index) {
    return 1 + index / MESSAGES_PER_PAGE;
  }

  private static int offsetOfMessage(int index) {
    return index % MESSAGES_PER_PAGE * MESSAGE_BYTES;
  }

  private static int pageOfWording(long wording, int size) {
    return 1 + sectionPages(size) + Math.floorMod(Long.hashCode(wording), sectionPages(size));
  }
}
