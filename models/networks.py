"""The networks and their losses, using only operators that OpenCV 4.10 runs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from duelstation.vision.nets import card_inputs, inputs

_CAREFUL_SHARE = 0.25


def _block(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _dense(before: int, after: int) -> nn.Sequential:
    linear = nn.Linear(before, after, bias=False)
    return nn.Sequential(nn.Flatten(), linear, nn.BatchNorm1d(after), nn.ReLU(inplace=True))


class Searcher(nn.Module):
    """Searches a picture. That is far cheaper if its 4x4 blocks come as channels than as pixels.

    It works at stride 8 but answers for 2x2 sub-cells, so that a tight fan's cards stay apart.
    """

    def __init__(
        self, channels: int, stem: list[nn.Module], width: int, depth: int, fields: int
    ) -> None:
        super().__init__()
        self.input_shape = 1, channels, 32, 32
        self.fine = nn.Sequential(*stem, _block(24, width, 2), _block(width, width))
        deep = [_block(64, 64) for _ in range(depth)]
        self.coarse = nn.Sequential(_block(width, 64, 2), *deep, _block(64, width, size=1))
        self.merge = _block(width, width)
        self.head = nn.Conv2d(width, fields * 4, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[:4], -4.0)

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        coarse = functional.interpolate(self.coarse(fine), scale_factor=2)
        return self.head(self.merge(fine + coarse))


class Finder(Searcher):
    def loss(
        self, image: Tensor, heat: Tensor, counted: Tensor, poses: Tensor, pose_weight: Tensor
    ) -> Tensor:
        output = functional.pixel_shuffle(self(image).float(), 2)
        logit = output[:, 0]
        centre = heat == 1
        chance = logit.sigmoid()
        found = -((1 - chance) ** 2) * functional.logsigmoid(logit)
        invented = -(chance**2) * (1 - heat) ** 4 * functional.logsigmoid(-logit)
        focal = (torch.where(centre, found, invented) * counted).sum()
        errors = functional.smooth_l1_loss(output[:, 1:], poses, reduction="none", beta=0.1)
        pose = (errors[:, :2].sum(1) * 0.4 + errors[:, 2:].sum(1)) * pose_weight
        return (focal + pose.sum()) / centre.sum().clamp(min=1)


class QuickFinder(Finder):
    def __init__(self) -> None:
        super().__init__(16, [_block(16, 24)], width=32, depth=2, fields=inputs.FINDER_FIELDS)


class CarefulFinder(Finder):
    """It is given pixels, and costs nearly three times as much."""

    def __init__(self) -> None:
        stem = [_block(1, 16, 2, 4), _block(16, 24, 2)]
        super().__init__(1, stem, width=48, depth=2, fields=inputs.FINDER_FIELDS)


class Outliner(Searcher):
    def __init__(self) -> None:
        super().__init__(
            19, [_block(19, 24)], width=40, depth=3, fields=card_inputs.OUTLINER_FIELDS
        )

    def loss(self, image: Tensor, offsets: Tensor, facts: Tensor) -> Tensor:
        output = functional.pixel_shuffle(self(image).float(), 2).permute(0, 2, 3, 1)
        counted, weight, size, squareness = facts.unbind(1)
        on_card = weight > 0
        said = output[on_card]
        misses = (said[:, 2:] - offsets.permute(0, 2, 3, 1)[on_card]).abs()
        errors = misses.reshape(-1, 2, 8).mean(2) / size[on_card, None]
        square = squareness[on_card]
        # Each order of corners is learnt a little beyond the angles at which it is used.
        applies = torch.stack([square > -0.6, square < 0.6], 1)
        corner_loss = (errors * applies).sum(1) / applies.sum(1)
        is_square = (0.5 + square).clamp(0, 1)
        order_loss = _yes_or_no(said[:, 1], is_square)
        card_loss = ((12 * corner_loss + 0.4 * order_loss) * weight[on_card]).sum()
        # A cell's chance is lower where its corners are poor, so that the good cells lead.
        chance = torch.zeros_like(weight)
        chance[on_card] = 0.25 + 0.75 * torch.exp(-((corner_loss.detach() / 0.1) ** 2))
        chance_loss = _yes_or_no(output[..., 0], chance) * torch.where(
            on_card, weight, 0.6 * counted
        )
        return (card_loss + chance_loss.sum()) / weight.sum().clamp(min=1)


class Fitter(nn.Module):
    input_shape = 1, 3, card_inputs.FIT_SIDE, card_inputs.FIT_SIDE

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _block(3, 16, 2, 4), _block(16, 24, 2), _block(24, 40, 2), _block(40, 40)
        )
        self.coarse = nn.Sequential(_block(40, 64, 2), _block(64, 64))
        self.whole = _dense(64 * 4 * 4, 160)
        self.head = nn.Linear(160, 9)
        self.back = _block(64, 40, size=1)
        self.merge = _block(40, 32)
        self.mask_head = nn.Conv2d(32, 16, 1)

    def forward(self, crops: Tensor) -> Tensor:
        """The chance of a card and eight corrections, and then the mask as 4x4 sub-cells."""
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        numbers = self.head(self.whole(coarse))
        both = fine + functional.interpolate(self.back(coarse), scale_factor=2)
        return torch.cat([numbers, self.mask_head(self.merge(both)).flatten(1)], 1)

    def loss(self, crops: Tensor, is_card: Tensor, correction: Tensor, mask: Tensor) -> Tensor:
        output = self(crops).float()
        misses = functional.smooth_l1_loss(
            output[:, 1:9], correction.flatten(1), reduction="none", beta=0.05
        )
        said_mask = functional.pixel_shuffle(output[:, 9:].reshape(-1, 16, 8, 8), 4)[:, 0]
        card_loss = 4 * misses.mean(1) + 3 * _yes_or_no(said_mask, mask).mean((1, 2))
        return (card_loss * is_card + _yes_or_no(output[:, 0], is_card)).mean()


def _yes_or_no(logit: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logit, truth, reduction="none")


class Reader(nn.Module):
    input_shape = 1, 3, inputs.CROP_HEIGHT, inputs.CROP_WIDTH

    def __init__(self, blocks: list[nn.Module], channels: int, hidden: int) -> None:
        super().__init__()
        self.features = nn.Sequential(*blocks, _dense(channels * 6 * 4, hidden))
        self.head = nn.Linear(hidden, inputs.READER_OUTPUTS)

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.features(crops))


class Readers(nn.Module):
    """The quick reader sees every crop, and the careful one mostly those that it doubts."""

    def __init__(self) -> None:
        super().__init__()
        quick = [_block(3, 16, 2, 4), _block(16, 32, 2), _block(32, 32), _block(32, 56, 2)]
        self.quick = Reader(quick, channels=56, hidden=128)
        careful = [_block(3, 24, 2, 4), _block(24, 32), _block(32, 56, 2), _block(56, 56)]
        self.careful = Reader(
            [*careful, _block(56, 96, 2), _block(96, 96)], channels=96, hidden=192
        )

    def loss(self, crops: Tensor, *labels: Tensor) -> Tensor:
        quick = self.quick(crops).float()
        with torch.no_grad():
            glyph, sureness = quick[:, inputs.GLYPH_SCORES].softmax(1).max(1)[::-1]
            suit_sureness = quick[:, inputs.SUIT_SCORES].softmax(1).amax(1)
            doubt = 1 - sureness * torch.where(_has_suit(glyph), suit_sureness, 1)
            # Choosing by doubt, and not by error, leaves the careful reader's chances honest.
            chosen = torch.multinomial(doubt.clamp(0.03, 0.3), round(len(crops) * _CAREFUL_SHARE))
        careful = self.careful(crops[chosen]).float()
        careful_loss = _reading_loss(careful, *(label[chosen] for label in labels))
        return _reading_loss(quick, *labels) + careful_loss


def _has_suit(glyph: Tensor) -> Tensor:
    return (glyph != inputs.JOKER_GLYPH) & (glyph != inputs.NO_GLYPH) & (glyph != inputs.WILD_GLYPH)


def _reading_loss(
    output: Tensor, smear: Tensor, glyph: Tensor, suit: Tensor, correction: Tensor, on_right: Tensor
) -> Tensor:
    suit_loss = functional.cross_entropy(output[:, inputs.SUIT_SCORES], suit, reduction="none")
    pose_loss = functional.smooth_l1_loss(
        output[:, inputs.CORRECTION], correction, reduction="none", beta=0.3
    )
    side_loss = _yes_or_no(output[:, inputs.RIGHT_CORNER_SCORE], on_right.float())
    smear_loss = functional.smooth_l1_loss(output[:, inputs.SMEAR], smear, reduction="none")
    extras = (suit_loss + 0.1 * side_loss) * _has_suit(glyph)
    extras += (0.1 * pose_loss.sum(1) + 0.15 * smear_loss) * (glyph != inputs.NO_GLYPH)
    return functional.cross_entropy(output[:, inputs.GLYPH_SCORES], glyph) + extras.mean()


Trained = Finder | Readers | Outliner | Fitter
Shipped = Finder | Reader | Outliner | Fitter


def shipped_parts(name: str, network: Trained) -> dict[str, Shipped]:
    """What is exported of a network, by the name of its file."""
    if isinstance(network, Readers):
        return {"quick_reader": network.quick, "careful_reader": network.careful}
    return {name: network}
