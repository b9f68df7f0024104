/* Starts the page's parts. They meet through the signals in model/state.js. */
import { startBoard } from "./board/board.js";
import { startKeyboard } from "./board/keyboard.js";
import { startPlayer } from "./board/player.js";
import { startPointer } from "./board/pointer.js";
import { startTools } from "./board/tools.js";
import { startSolver } from "./client/solver.js";
import { startSurvey } from "./client/survey.js";
import { startAddress } from "./panels/address.js";
import { startAnswer } from "./panels/answer.js";
import { startCases } from "./panels/cases.js";
import { startControls } from "./panels/controls.js";
import { startPaste } from "./panels/paste.js";
import { startQuestion } from "./panels/question.js";
import { startServer } from "./panels/server.js";
import { startShare } from "./panels/share.js";
import { startStrip } from "./panels/strip.js";
import { showReference } from "./reference/reference.js";

/* First, so that nothing is asked or drawn of the example when the link holds another maze. */
await startAddress();

startServer();
startSolver();
startSurvey(); /* After the solver, so that it finds a solve under way when the maze changes. */

startControls();
startQuestion();
startBoard();
startTools();
startPointer();
startKeyboard();
startPlayer();
startCases();
startPaste();
startAnswer();
startStrip();
startShare();
await showReference();
