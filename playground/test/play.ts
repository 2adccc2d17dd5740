/** Plays for a while with these keys held, and returns what is then on screen. */
export async function play(page, seconds, keys = [], framesPerSecond = 60) {
  for (const key of keys) await page.keyboard.down(key);
  const state = await page.evaluate(
    ([seconds, framesPerSecond]) => {
      const { game } = window;
      game.advance(seconds, framesPerSecond);
      const camera = game.scene.activeCamera;
      const plain = ({ x, y, z }) => ({ x, y, z });
      return {
        feet: plain((game.play.model ?? game.play.character).position),
        camera: plain(camera.globalPosition),
        pivot: plain(game.cameras.pose.pivot),
        arm: camera.globalPosition.subtract(game.cameras.pose.pivot).length(),
        fov: (camera.fov * 180) / Math.PI,
        yaw: game.cameras.controlYaw,
      };
    },
    [seconds, framesPerSecond],
  );
  for (const key of keys) await page.keyboard.up(key);
  return state;
}

export const teleport = (page, feet) =>
  page.evaluate((feet) => {
    window.game.play.character.teleport(feet);
    window.game.cameras.cut();
  }, feet);
