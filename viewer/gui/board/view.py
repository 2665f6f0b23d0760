"""The board of the current game: it slides, takes moves by drag or by two clicks, and draws with the right button."""

from __future__ import annotations

import chess
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QWheelEvent
from PySide6.QtWidgets import QMenu

from viewer.base.translation import current_language, tr, tr_noop
from viewer.desktop.settings import board_theme
from viewer.game.comments import Shape, shapes
from viewer.game.edits import toggle_shape
from viewer.game.record import Node
from viewer.gui.board.squares import Squares
from viewer.gui.moves.marks import mark_of, paint_badge
from viewer.gui.parts.chess_words import piece_type_name
from viewer.gui.state.workspace import Workspace
from viewer.notation.core.position import castling_paths
from viewer.rendering.boards import piece_image
from viewer.writing.words import pieces_in_words

_SLIDE_MILLISECONDS = 140
_BADGE = 0.4  # of a square
_NOTCH = 120
_TARGET_COLOUR = QColor(20, 85, 30, 110)


def _piece_paths(before: chess.Board, move: chess.Move) -> list[tuple[chess.Square, chess.Square]]:
    """Return the origin and target of each piece that a move shifts: two for castling, none for a drop."""
    if not move or move.drop:
        return []
    if before.is_castling(move):
        king_target, rook_origin, rook_target = castling_paths(before, move)
        return [(move.from_square, king_target), (rook_origin, rook_target)]
    return [(move.from_square, move.to_square)]


def _colour_of(event: QMouseEvent) -> str:
    """Return the letter of an arrow's colour, as on Lichess: Shift or Ctrl for red, Alt for blue, both for yellow."""
    keys = Qt.KeyboardModifier
    held = event.modifiers()
    wants_red = held & (keys.ShiftModifier | keys.ControlModifier)
    if held & (keys.AltModifier | keys.MetaModifier):
        return "Y" if wants_red else "B"
    return "R" if wants_red else "G"


class BoardView(Squares):
    """The board of the current game, on which pieces slide, moves are made by mouse and arrows are drawn."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._picked: chess.Square | None = None
        self._dragged_to: QPointF | None = None
        self._sliding: list[tuple[chess.Square, chess.Square]] = []
        self._drawing: Shape | None = None
        self._hint: list[Shape] = []
        self._wheel = 0
        self.mark: int | None = None  # the NAG in the badge of the last move
        self._slide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_SLIDE_MILLISECONDS)
        self._slide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._slide.valueChanged.connect(lambda: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.node_changed.connect(self._show_position)
        workspace.pointed.connect(self._show_remark)
        workspace.game_changed.connect(self._restyle)
        workspace.state_changed.connect(self._restyle)
        workspace.settings_changed.connect(self._restyle)
        self._restyle()

    def show_hint(self, move: chess.Move | None) -> None:
        """Show the engine's best move as an arrow, or no arrow for None."""
        diagram = self._workspace.document.source_diagram
        self.doubts = diagram.doubts if diagram and diagram.node is self._workspace.document.node else ()
        self._hint = [Shape("B", move.from_square, move.to_square)] if move else []
        self._draw_shapes()

    def _draw_shapes(self) -> None:
        """Show the arrows of the current move, but not the author's while they would give a guess away."""
        drawn = [] if self._workspace.practice else shapes(self._workspace.document.node.comments)
        self.shapes = [*drawn, *self._hint, *filter(None, [self._drawing])]
        self.update()

    def _show_remark(self, node: Node | None, drawn: list[Shape]) -> None:
        """Show the position and the arrows of a remark that is pointed at, or the current position again for None."""
        document = self._workspace.document
        shown = node or document.node
        self._slide.stop()
        self.board = document.cursor.at(shown).board.copy(stack=False)
        self.last_move = shown.move or None
        self.mark = mark_of(shown)
        self.shapes = drawn
        self._sliding = []
        self._picked = None
        if drawn:
            self.update()
        else:
            self._draw_shapes()

    def _restyle(self) -> None:
        """Repaints the board in the current theme and orientation."""
        self.theme = board_theme(self._workspace.settings)
        self.flipped = self._workspace.document.flipped
        self.update()

    def _show_position(self) -> None:
        """Shows the current position, animating a step of one move forward or back."""
        document = self._workspace.document
        before = self.board
        move_before = self.last_move
        self.board = document.position.board.copy(stack=False)
        self.last_move = document.node.move or None
        self.mark = mark_of(document.node)
        if document.game.needs_position:
            self.board = chess.Board(None)
        self._slide.stop()
        self._sliding = []
        if self._workspace.settings.animation and not self._dragged_to and self.isVisible():
            if self.last_move and _leads_to(before, self.last_move, self.board):
                self._sliding = _piece_paths(before, self.last_move)
            elif move_before and _leads_to(self.board, move_before, before):
                self._sliding = [(target, origin) for origin, target in _piece_paths(self.board, move_before)]
        if self._sliding:
            self._slide.start()
        self._picked = self._dragged_to = None
        self.setAccessibleDescription(pieces_in_words(self.board, current_language()))
        self.show_hint(None)

    def lifted(self) -> dict[chess.Square, QRectF]:
        """Returns where to draw the pieces that are being dragged or are sliding, by square."""
        if self._picked is not None and self._dragged_to:
            area = self.area(self._picked)
            area.moveCenter(self._dragged_to)
            return {self._picked: area}
        left = 1 - self._slide.currentValue() if self._slide.state() == QVariantAnimation.State.Running else 0
        return {
            target: self.area(target).translated((self.area(origin).topLeft() - self.area(target).topLeft()) * left)
            for origin, target in self._sliding
        }

    def badge_area(self) -> QRectF | None:
        """Return where the last move's mark stands, on the corner of its square, or None if it has none."""
        if not self.mark or not self.last_move:
            return None
        square = self.area(self.last_move.to_square)
        size = _BADGE * square.width()
        left = min(square.right() - 0.7 * size, 8 * square.width() - size - 1)
        top = max(square.top() - 0.3 * size, 1)
        return QRectF(left, top, size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        badge = self.badge_area()
        if badge and self.mark:
            with QPainter(self) as painter:
                paint_badge(painter, badge, self.mark, is_outlined=True)

    def paint_marks(self, painter: QPainter) -> None:
        """Paints the picked piece's square and targets, and a caption if the position is missing."""
        if self._workspace.document.game.needs_position:
            self._paint_caption(
                painter, tr("The position for these moves is not in the text.\nSet it up to play them.")
            )
        if self._picked is None:
            return
        size = self.square_size()
        painter.fillRect(self.area(self._picked), _TARGET_COLOUR)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for target in self.targets():
            taken = self.board.piece_at(target) is not None
            painter.setPen(QPen(_TARGET_COLOUR, size * 0.08) if taken else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(Qt.GlobalColor.transparent if taken else _TARGET_COLOUR)
            painter.drawEllipse(
                self.area(target).center(), size * (0.45 if taken else 0.15), size * (0.45 if taken else 0.15)
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _paint_caption(self, painter: QPainter, text: str) -> None:
        """Paints text in a box at the centre of the board."""
        size = self.square_size()
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        area = painter.boundingRect(QRectF(size / 2, 0, 7 * size, 8 * size), flags, text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.palette().dark().color())
        painter.setBrush(self.palette().base())
        painter.drawRoundedRect(area.adjusted(-14, -12, 14, 12), 6, 6)
        painter.setPen(self.palette().text().color())
        painter.drawText(area, flags, text)

    def targets(self) -> dict[chess.Square, list[chess.Move]]:
        """Return the legal moves of the piece that is picked up, by their target square."""
        found: dict[chess.Square, list[chess.Move]] = {}
        for move in self.board.generate_legal_moves(1 << self._picked) if self._picked is not None else ():
            if not move.drop:
                found.setdefault(move.to_square, []).append(move)
        return found

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._workspace.await_move()
        square = self.square_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or not self._workspace.has_game:
            may_draw = (
                event.button() == Qt.MouseButton.RightButton and self._workspace.has_game and self._picked is None
            )
            self._drawing = Shape(_colour_of(event), square, square) if may_draw and square is not None else None
            self._picked = self._dragged_to = None
        elif not self._move_to(square, event):
            self._picked = square if square is not None and self.board.color_at(square) == self.board.turn else None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if self._drawing and square is not None:
            self._drawing = self._drawing._replace(head=square)
            self._draw_shapes()
        elif self._picked is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self._dragged_to = event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drawn = self._drawing
        if drawn:
            self._drawing = None
            head = self.square_at(event.position())
            document = self._workspace.document
            self._draw_shapes()
            if head is not None and not self._workspace.practice:
                document.edit(
                    tr_noop("Arrow") if head != drawn.tail else tr_noop("Circle"),
                    document.here(),
                    toggle_shape(drawn._replace(head=head)),
                )
        elif self._dragged_to:
            self._move_to(self.square_at(event.position()), event)
        self._dragged_to = None
        self.update()

    def _move_to(self, square: chess.Square | None, event: QMouseEvent) -> bool:
        """Play the picked piece to a square, or ask what it promotes to, and return whether it can go there."""
        moves = self.targets().get(square, []) if square is not None else []
        if len(moves) > 1:
            self._offer_promotions(moves).popup(event.globalPosition().toPoint())
        elif moves:
            self._workspace.play(self._workspace.document.here(), moves[0])
        return bool(moves)

    def _offer_promotions(self, moves: list[chess.Move]) -> QMenu:
        """Return a menu of the pieces that a pawn can promote to."""
        menu = QMenu(self)
        document = self._workspace.document
        place = document.here()
        menu.setAccessibleName(tr("Promote to"))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet("QMenu { icon-size: 40px; }")
        for move in moves:
            piece = chess.Piece(move.promotion or chess.QUEEN, self.board.turn)
            action = menu.addAction(
                QIcon(QPixmap.fromImage(piece_image(piece, 96, self.theme.pieces))),
                piece_type_name(piece.piece_type).capitalize(),
            )
            action.setIconVisibleInMenu(True)
            action.triggered.connect(lambda _=False, move=move: self._workspace.play(place, move))
        menu.setActiveAction(menu.actions()[0])
        return menu

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A touchpad sends many small turns.
        self._wheel += event.angleDelta().y() if self._workspace.may_step else 0
        while abs(self._wheel) >= _NOTCH:
            if self._wheel > 0:
                self._workspace.document.back()
                self._wheel -= _NOTCH
            else:
                self._workspace.document.forward()
                self._wheel += _NOTCH


def _leads_to(before: chess.Board, move: chess.Move, after: chess.Board) -> bool:
    """Return whether `move` turns the position `before` into `after`."""
    if before.ply() + 1 != after.ply() or not before.is_pseudo_legal(move):
        return False
    played = before.copy(stack=False)
    played.push(move)
    return played.occupied == after.occupied
