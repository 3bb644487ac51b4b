export { insertPiece } from '../../drive/track-analysis/insert-piece.js';
