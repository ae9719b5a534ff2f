"""The two networks and their losses, using only operators that OpenCV 4.10 runs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from duelstation.vision import inputs


def _block(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """Works at stride 8 but answers for 2x2 sub-cells, so that a tight fan's indices stay apart."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _block(1, 16, 2, 4), _block(16, 24, 2), _block(24, 48, 2), _block(48, 48)
        )
        self.coarse = nn.Sequential(
            _block(48, 64, 2), _block(64, 64), _block(64, 64), _block(64, 48, size=1)
        )
        self.merge = _block(48, 48)
        self.head = nn.Conv2d(48, inputs.FINDER_FIELDS * 4, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[:4], -4.0)

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        coarse = functional.interpolate(self.coarse(fine), scale_factor=2)
        return self.head(self.merge(fine + coarse))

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


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _block(3, 24, 2, 4),
            _block(24, 32),
            _block(32, 56, 2),
            _block(56, 56),
            _block(56, 96, 2),
            _block(96, 96),
            nn.Flatten(),
            nn.Linear(96 * 6 * 4, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Linear(192, inputs.READER_OUTPUTS)

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.features(crops))

    def loss(
        self,
        crops: Tensor,
        smear: Tensor,
        glyph: Tensor,
        suit: Tensor,
        correction: Tensor,
        on_right: Tensor,
    ) -> Tensor:
        output = self(crops).float()
        has_suit = glyph < inputs.JOKER_GLYPH
        suit_loss = functional.cross_entropy(output[:, inputs.SUIT_SCORES], suit, reduction="none")
        pose_loss = functional.smooth_l1_loss(
            output[:, inputs.CORRECTION], correction, reduction="none", beta=0.3
        )
        side_loss = functional.binary_cross_entropy_with_logits(
            output[:, inputs.RIGHT_CORNER_SCORE], on_right.float(), reduction="none"
        )
        smear_loss = functional.smooth_l1_loss(output[:, inputs.SMEAR], smear, reduction="none")
        extras = (suit_loss + 0.1 * side_loss) * has_suit
        extras += (0.1 * pose_loss.sum(1) + 0.15 * smear_loss) * (glyph != inputs.NO_GLYPH)
        return functional.cross_entropy(output[:, inputs.GLYPH_SCORES], glyph) + extras.mean()
