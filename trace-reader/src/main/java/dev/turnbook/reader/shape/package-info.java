/**
 * The JSON shapes that messages come in, whichever dialect carries them. All are read into {@link
 * Utterance}s made of {@link Piece}s.
 *
 * <ul>
 *   <li>Providers' messages: start at {@link MessageShapes}, which asks each {@link Shape}.
 *   <li>An app's own arguments and results: {@link AppValues}.
 *   <li>Values that were printed or streamed as text: {@link MachineText}.
 *   <li>Frameworks' stock prompts: {@link Scaffolding}.
 *   <li>Images, audio and files: {@link MediaBlocks} and {@link InlineData}.
 *   <li>Parsing a repeated history only once: {@link ParsedValues}.
 * </ul>
 */
@NullMarked
package dev.turnbook.reader.shape;

import org.jspecify.annotations.NullMarked;
