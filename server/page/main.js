/* Starts the page's parts. They meet through the signals in model/state.js. */
import { startBoard } from "./board/board.js";
import { startKeyboard } from "./board/keyboard.js";
import { startPlayer } from "./board/player.js";
import { startPointer } from "./board/pointer.js";
import { startTools } from "./board/tools.js";
import { startSolver } from "./client/solver.js";
import { startSurvey } from "./client/survey.js";
import { startWorkspace } from "./model/workspace.js";
import { startAddress } from "./panels/address.js";
import { startAnswer } from "./panels/answer.js";
import { startControls } from "./panels/controls.js";
import { startQuestion } from "./panels/question.js";
import { startServer } from "./panels/server.js";
import { startShare } from "./panels/share.js";
import { startCases } from "./paste/cases.js";
import { startPaste } from "./paste/dialog.js";
import { showReference } from "./reference/reference.js";
import { startBar } from "./strip/bar.js";
import { startNearby } from "./strip/nearby.js";
import { startPicking } from "./strip/picking.js";
import { startSummary } from "./strip/summary.js";

/* First, so that nothing is asked or drawn of the example when there is another maze. */
startWorkspace();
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
startBar();
startPicking();
startNearby();
startSummary();
startShare();
await showReference();
