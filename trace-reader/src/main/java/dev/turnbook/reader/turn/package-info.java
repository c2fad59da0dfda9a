/**
 * Reads turns from a chat's spans of one trace. Start at {@link Turns}, then follow {@link
 * TurnReader}.
 *
 * <ul>
 *   <li>The tree of spans: {@link ObservedTrace} and {@link SpanNode}.
 *   <li>Cutting a trace into turns: {@link TurnCutter}.
 *   <li>The user's message and the reply: {@link TurnWords}, {@link Question} and {@link
 *       MessageHistory}.
 *   <li>Steps and tokens: {@link SpanSteps}, {@link ModelCalls} and {@link UsageCounter}.
 *   <li>Tool calls: {@link ToolCallCollector} and the other {@code Tool} classes.
 *   <li>Turns that span several traces: {@link TurnLink} and {@link TurnJoiner}.
 *   <li>Voice calls: {@link VoiceCallReader}.
 *   <li>What the server keeps of a trace: {@link TraceContents}.
 * </ul>
 */
@NullMarked
package dev.turnbook.reader.turn;

import org.jspecify.annotations.NullMarked;
