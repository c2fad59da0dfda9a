package dev.turnbook.query.projection.matching;

import dev.turnbook.query.projection.matching.TranscriptOutline.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aligns turns with a transcript: of all ways to place them in order, the one in which the most
 * user messages and replies agree. A turn that agrees with nothing gets no place.
 */
public final class TurnMatcher {
  /** Of a wording's places, a turn tries this many, so that a chat of "yes" is not quadratic. */
  private static final int MAX_PLACES = 128;

  /** A turn in a place, at the end of the best chain of earlier ones. */
  private record Link(
      int turn, Place place, boolean question, boolean reply, int score, @Nullable Link previous) {}

  private final List<ExchangeFingerprints> turns;
  private final TranscriptOutline transcript;

  /** By the last message that a chain uses; scores rise with the keys. */
  private final NavigableMap<Integer, Link> bestEndingAt = new TreeMap<>();

  private TurnMatcher(List<ExchangeFingerprints> turns, TranscriptOutline transcript) {

    this.turns = turns;
    this.transcript = transcript;
  }

  /** Takes turns in time order, and returns a match for each. */
  public static List<TurnMatch> match(
      List<ExchangeFingerprints> turns, TranscriptOutline transcript) {
    TurnMatcher matcher = new TurnMatcher(turns, transcript);
    return matcher.widen(matcher.bestChain());
  }

  private List<Link> bestChain() {
    for (int turn = 0; turn < turns.size(); turn++) {
      ExchangeFingerprints words = turns.get(turn);
      List<Link> links = new ArrayList<>();
      link(turn, transcript.ofBoth(words), true, true, links);
      link(turn, transcript.ofQuestion(words), true, false, links);
      link(turn, transcript.ofReply(words), false, true, links);
      links.forEach(this::offer);
    }
    List<Link> chain = new ArrayList<>();
    for (Link link = bestBefore(Integer.MAX_VALUE); link != null; link = link.previous) {
      chain.add(link);
    }
    Collections.reverse(chain);
    return chain;
  }

  private void link(
      int turn, List<Place> places, boolean question, boolean reply, List<Link> links) {
    // A whole exchange counts for more than two halves of different ones.
    int worth = question && reply ? 5 : 2;
    for (Place place : near(bestEndingAt.isEmpty() ? 0 : bestEndingAt.lastKey(), places)) {
      Link previous = bestBefore(place.first());
      links.add(
          new Link(
              turn,
              place,
              question,
              reply,
              worth + (previous == null ? 0 : previous.score),
              previous));
    }
  }

  /** The places around the end of the best chain so far. */
  private static List<Place> near(int frontier, List<Place> places) {
    if (places.size() <= MAX_PLACES) {
      return places;
    }

    int found =
        Collections.binarySearch(
            places, new Place(frontier, frontier), Comparator.comparingInt(Place::first));
    int start = Math.max(0, Math.min(Math.abs(found) - MAX_PLACES / 2, places.size() - MAX_PLACES));
    return places.subList(start, start + MAX_PLACES);
  }

  private @Nullable Link bestBefore(int index) {
    Map.Entry<Integer, Link> best = bestEndingAt.lowerEntry(index);
    return best == null ? null : best.getValue();
  }

  private void offer(Link link) {
    Link rival = bestBefore(link.place.last() + 1);
    if (rival == null || rival.score < link.score) {
      Iterator<Link> later = bestEndingAt.tailMap(link.place.last(), true).values().iterator();
      while (later.hasNext() && later.next().score <= link.score) {
        later.remove();
      }
      bestEndingAt.put(link.place.last(), link);
    }
  }

  /** Gives a turn that agrees by half the free messages that stand where its other half should. */
  private List<TurnMatch> widen(List<Link> chain) {
    List<TurnMatch> matches = new ArrayList<>();
    turns.forEach(
        words -> matches.add(new TurnMatch(List.of(), words.hasUser() || words.hasReply())));
    int free = 0;
    for (int i = 0; i < chain.size(); i++) {
      Link link = chain.get(i);
      ExchangeFingerprints words = turns.get(link.turn);
      int first = link.place.first();
      int last = link.place.last();
      if (!link.question) {
        while (first > free && !transcript.isFromUser(first - 1)) {
          first--;
        }
        if (first > free && words.hasUser()) {
          first--;
        }
      }
      if (!link.reply) {
        int taken = i + 1 < chain.size() ? chain.get(i + 1).place.first() : transcript.size();
        while (last + 1 < taken && !transcript.isFromUser(last + 1)) {
          last++;
        }
      }
      boolean differs = (words.hasUser() && !link.question) || (words.hasReply() && !link.reply);
      matches.set(
          link.turn, new TurnMatch(IntStream.rangeClosed(first, last).boxed().toList(), differs));
      free = last + 1;
    }
    return matches;
  }
}
