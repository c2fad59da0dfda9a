package dev.turnbook.query.matching;

import java.util.List;

/** What matching and the layout need of a transcript. */
public interface Outline {
  int size();

  boolean isFromUser(int index);

  /** Where a message begins in the JSON. */
  int startByte(int index);

  int endByte(int index);

  List<Place> ofQuestion(Exchange turn);

  List<Place> ofReply(Exchange turn);

  List<Place> ofBoth(Exchange turn);

  /** Messages {@code first} to {@code last}, inclusive. */
  record Place(int first, int last) {}
}
