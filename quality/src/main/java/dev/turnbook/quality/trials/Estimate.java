package dev.turnbook.quality.trials;

/**
 * What a trial would take, with one call for each conversation.
 *
 * @param reviewed the conversations that have a score to compare with
 * @param shortened those that the model would not read whole
 * @param leftToday of the judge's daily budget
 */
public record Estimate(
    int version,
    int chats,
    int reviewed,
    int shortened,
    Spending likely,
    Spending atMost,
    long leftToday) {}
