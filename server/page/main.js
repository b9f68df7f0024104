/* Starts the page's parts. They meet only through the signals in state.js. */
import { startAddress } from "./panels/address.js";
import { startAnswer } from "./panels/answer.js";
import { startBoard } from "./board/board.js";
import { startControls } from "./panels/controls.js";
import { startKeyboard } from "./board/keyboard.js";
import { startPaste } from "./panels/paste.js";
import { startPlayer } from "./board/player.js";
import { startPointer } from "./board/pointer.js";
import { showReference } from "./reference/reference.js";
import { startServer } from "./panels/server.js";
import { startShare } from "./panels/share.js";
import { startSolver } from "./client/solver.js";
import { startStrip } from "./panels/strip.js";
import { startSurvey } from "./client/survey.js";
import { startTools } from "./board/tools.js";

/* First, so that nothing is asked or drawn of the example when the link holds another maze. */
await startAddress();

startServer();
startSolver();
startSurvey(); /* After the solver, so that it finds a solve under way when the maze changes. */

startControls();
startBoard();
startTools();
startPointer();
startKeyboard();
startPlayer();
startPaste();
startAnswer();
startStrip();
startShare();
await showReference();
