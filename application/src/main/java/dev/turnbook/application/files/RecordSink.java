package dev.turnbook.application.files;

/** Takes a file's records in order. */
public interface RecordSink {
  void accept(FileRecord record);

  void unreadable(String place, String cause);

  /** Reports how the file was understood. A note is no fault. */
  default void note(String place, String remark) {}
}
